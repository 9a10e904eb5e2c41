---
- name: Reconcile a Neutron
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {smalt_kind: Neutron, ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Read, default and validate the Neutron
      smalt.openstack.begin:
        kind: Neutron
      register: smalt_cr
      tags: [always]

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')] or smalt_despite_stop is defined
      block:
        - name: Deletion
          when: smalt_cr.deleting
          ansible.builtin.import_tasks: tasks/deletion.yml
          vars: {smalt_step: Deletion, smalt_condition: SecretsReady, smalt_role: smalt.openstack.neutron_deletion}
          tags: [always]
        - name: Finalizer
          ansible.builtin.import_tasks: &step "{{ lookup('smalt.openstack.site_tasks', 'step') }}"
          vars: {smalt_step: Finalizer, smalt_condition: SecretsReady, smalt_role: smalt.openstack.neutron_finalizer}
          tags: [always]
        - name: Secrets
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Secrets, smalt_condition: SecretsReady, smalt_role: smalt.openstack.neutron_secrets}
          tags: [always, secrets]
        - name: DBConnectionSecret
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: DBConnectionSecret, smalt_condition: SecretsReady, smalt_role: smalt.openstack.neutron_db_connection}
          tags: [always, db_connection_secret]
        - name: TransportURLSecret
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: TransportURLSecret, smalt_condition: SecretsReady, smalt_role: smalt.openstack.neutron_transport_url}
          tags: [always, transport_url_secret]
        - name: OVNEndpoints
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: OVNEndpoints, smalt_condition: OVNEndpointsReady, smalt_role: smalt.openstack.neutron_ovn_endpoints}
          tags: [always, ovn_endpoints]
        - name: OVNClientSecret
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: OVNClientSecret, smalt_condition: OVNEndpointsReady, smalt_role: smalt.openstack.neutron_ovn_client}
          tags: [always, ovn_client_secret]
        - name: Config
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Config, smalt_condition: SecretsReady, smalt_role: smalt.openstack.neutron_config}
          tags: [always, config]
        - name: OVNDBSync
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: OVNDBSync, smalt_condition: OVNDBSyncReady, smalt_role: smalt.openstack.neutron_ovn_db_sync}
          tags: [ovn_db_sync]
        - name: Database
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Database, smalt_condition: DatabaseReady, smalt_role: smalt.openstack.neutron_database}
          tags: [always, database]
        - name: Deployment
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Deployment, smalt_condition: DeploymentReady, smalt_role: smalt.openstack.neutron_deployment}
          tags: [always, deployment]
        - name: Workers
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Workers, smalt_condition: WorkersReady, smalt_role: smalt.openstack.neutron_workers}
          tags: [always, workers]

        - name: Run each of these whatever the others do
          vars: {smalt_grouped: true}
          block:
            - name: HTTPRoute
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: HTTPRoute, smalt_condition: HTTPRouteReady, smalt_role: smalt.openstack.neutron_http_route}
              tags: [http_route]
            - name: HealthCheck
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: HealthCheck, smalt_condition: NeutronAPIReady, smalt_role: smalt.openstack.neutron_health_check}
              tags: [health_check]
            - name: HPA
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: HPA, smalt_condition: HPAReady, smalt_role: smalt.openstack.neutron_hpa}
              tags: [hpa]
            - name: VPA
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: VPA, smalt_condition: VPAReady, smalt_role: smalt.openstack.neutron_vpa}
              tags: [vpa]
            - name: NetworkPolicy
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: NetworkPolicy, smalt_condition: NetworkPolicyReady, smalt_role: smalt.openstack.neutron_network_policy}
              tags: [network_policy]

        - name: Run the site's hooks for Ready
          ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'ready') }}"
          tags: [always]
      rescue: &record_the_error
        - name: Record an error that no module expected
          tags: [always]
          smalt.openstack.status:
            then: fail
            msg: "{{ ansible_failed_result.msg }}"

    - name: Keep an existing NetworkPolicy current while pods are awaited, since it may be what blocks them
      when:
        - ansible_facts.smalt_reasons.values() | select('in', ['WaitingForDeployment', 'WaitingForWorkers']) is any
        - smalt_cr.status.conditions | default([]) | selectattr('reason', 'eq', 'NetworkPolicyReady') is any
      vars: {smalt_despite_stop: true}
      block:
        - name: NetworkPolicy
          ansible.builtin.include_role: {name: smalt.openstack.neutron_network_policy, tasks_from: unblock, rolespec_validate: false}
          vars: {smalt_step: NetworkPolicy, smalt_condition: NetworkPolicyReady}
      rescue: *record_the_error

    - name: Write the status
      tags: [always]
      smalt.openstack.finish:
