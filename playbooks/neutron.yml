---
- name: Reconcile a Neutron
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Read, default and validate the Neutron
      smalt.openstack.begin:
        kind: Neutron
      register: smalt_cr
      tags: [always]

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')]
      block:
        - name: Deletion
          when: smalt_cr.deleting
          ansible.builtin.include_role: {name: smalt.openstack.neutron_deletion, rolespec_validate: false}
          vars: {smalt_step: Deletion, smalt_condition: SecretsReady}
          tags: [always]
        - name: Finalizer
          ansible.builtin.import_role: {name: smalt.openstack.neutron_finalizer, rolespec_validate: false}
          vars: {smalt_step: Finalizer, smalt_condition: SecretsReady}
          tags: [always]
        - name: Secrets
          ansible.builtin.import_role: {name: smalt.openstack.neutron_secrets, rolespec_validate: false}
          vars: {smalt_step: Secrets, smalt_condition: SecretsReady}
          tags: [always, secrets]
        - name: DBConnectionSecret
          ansible.builtin.import_role: {name: smalt.openstack.neutron_db_connection, rolespec_validate: false}
          vars: {smalt_step: DBConnectionSecret, smalt_condition: SecretsReady}
          tags: [always, db_connection_secret]
        - name: TransportURLSecret
          ansible.builtin.import_role: {name: smalt.openstack.neutron_transport_url, rolespec_validate: false}
          vars: {smalt_step: TransportURLSecret, smalt_condition: SecretsReady}
          tags: [always, transport_url_secret]
        - name: OVNEndpoints
          ansible.builtin.import_role: {name: smalt.openstack.neutron_ovn_endpoints, rolespec_validate: false}
          vars: {smalt_step: OVNEndpoints, smalt_condition: OVNEndpointsReady}
          tags: [always, ovn_endpoints]
        - name: OVNClientSecret
          ansible.builtin.import_role: {name: smalt.openstack.neutron_ovn_client, rolespec_validate: false}
          vars: {smalt_step: OVNClientSecret, smalt_condition: OVNEndpointsReady}
          tags: [always, ovn_client_secret]
        - name: Config
          ansible.builtin.import_role: {name: smalt.openstack.neutron_config, rolespec_validate: false}
          vars: {smalt_step: Config, smalt_condition: SecretsReady}
          tags: [always, config]
        - name: OVNDBSync
          ansible.builtin.import_role: {name: smalt.openstack.neutron_ovn_db_sync, rolespec_validate: false}
          vars: {smalt_step: OVNDBSync, smalt_condition: OVNDBSyncReady}
          tags: [ovn_db_sync]
        - name: Database
          ansible.builtin.import_role: {name: smalt.openstack.neutron_database, rolespec_validate: false}
          vars: {smalt_step: Database, smalt_condition: DatabaseReady}
          tags: [always, database]
        - name: Deployment
          ansible.builtin.import_role: {name: smalt.openstack.neutron_deployment, rolespec_validate: false}
          vars: {smalt_step: Deployment, smalt_condition: DeploymentReady}
          tags: [always, deployment]
        - name: Workers
          ansible.builtin.import_role: {name: smalt.openstack.neutron_workers, rolespec_validate: false}
          vars: {smalt_step: Workers, smalt_condition: WorkersReady}
          tags: [always, workers]

        - name: Run each of these whatever the others do
          vars: {smalt_grouped: true}
          block:
            - name: HTTPRoute
              ansible.builtin.import_role: {name: smalt.openstack.neutron_http_route, rolespec_validate: false}
              vars: {smalt_step: HTTPRoute, smalt_condition: HTTPRouteReady}
              tags: [http_route]
            - name: HealthCheck
              ansible.builtin.import_role: {name: smalt.openstack.neutron_health_check, rolespec_validate: false}
              vars: {smalt_step: HealthCheck, smalt_condition: NeutronAPIReady}
              tags: [health_check]
            - name: HPA
              ansible.builtin.import_role: {name: smalt.openstack.neutron_hpa, rolespec_validate: false}
              vars: {smalt_step: HPA, smalt_condition: HPAReady}
              tags: [hpa]
            - name: VPA
              ansible.builtin.import_role: {name: smalt.openstack.neutron_vpa, rolespec_validate: false}
              vars: {smalt_step: VPA, smalt_condition: VPAReady}
              tags: [vpa]
            - name: NetworkPolicy
              ansible.builtin.import_role: {name: smalt.openstack.neutron_network_policy, rolespec_validate: false}
              vars: {smalt_step: NetworkPolicy, smalt_condition: NetworkPolicyReady}
              tags: [network_policy]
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
