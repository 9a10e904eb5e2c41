---
- name: Reconcile a NeutronMetadataAgent
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {smalt_kind: NeutronMetadataAgent, ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Read, default and validate the NeutronMetadataAgent
      smalt.openstack.begin:
        kind: NeutronMetadataAgent
      register: smalt_cr
      tags: [always]

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')] or smalt_despite_stop is defined
      block:
        - name: Deletion
          when: smalt_cr.deleting
          ansible.builtin.import_tasks: tasks/deletion.yml
          vars: {smalt_step: Deletion, smalt_condition: ChassisReady, smalt_role: smalt.openstack.agent_deletion}
          tags: [always]
        - name: Finalizer
          ansible.builtin.import_tasks: &step "{{ lookup('smalt.openstack.site_tasks', 'step') }}"
          vars: {smalt_step: Finalizer, smalt_condition: ChassisReady, smalt_role: smalt.openstack.agent_finalizer}
          tags: [always]
        - name: Chassis
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Chassis, smalt_condition: ChassisReady, smalt_role: smalt.openstack.agent_chassis}
          tags: [always, chassis]
        - name: Secrets
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Secrets, smalt_condition: SecretsReady, smalt_role: smalt.openstack.agent_secrets}
          tags: [always, secrets]
        - name: Config
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Config, smalt_condition: SecretsReady, smalt_role: smalt.openstack.agent_config}
          tags: [always, config]
        - name: DaemonSet
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: DaemonSet, smalt_condition: DaemonSetReady, smalt_role: smalt.openstack.agent_daemon_set}
          tags: [always, daemon_set]
        - name: AgentVPA
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: AgentVPA, smalt_condition: VPAReady, smalt_role: smalt.openstack.agent_vpa}
          tags: [always, vpa]

        - name: Run the site's hooks for Ready
          ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'ready') }}"
          tags: [always]
      rescue:
        - name: Record an error that no module expected
          tags: [always]
          smalt.openstack.status:
            then: fail
            msg: "{{ ansible_failed_result.msg }}"

    - name: Write the status
      tags: [always]
      smalt.openstack.finish:
