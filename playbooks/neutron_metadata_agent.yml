---
- name: Reconcile a NeutronMetadataAgent
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Read, default and validate the NeutronMetadataAgent
      smalt.openstack.begin:
        kind: NeutronMetadataAgent
      register: smalt_cr
      tags: [always]

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')]
      block:
        - name: Deletion
          when: smalt_cr.deleting
          ansible.builtin.include_role: {name: smalt.openstack.agent_deletion, rolespec_validate: false}
          vars: {smalt_step: Deletion, smalt_condition: ChassisReady}
          tags: [always]
        - name: Finalizer
          ansible.builtin.import_role: {name: smalt.openstack.agent_finalizer, rolespec_validate: false}
          vars: {smalt_step: Finalizer, smalt_condition: ChassisReady}
          tags: [always]
        - name: Chassis
          ansible.builtin.import_role: {name: smalt.openstack.agent_chassis, rolespec_validate: false}
          vars: {smalt_step: Chassis, smalt_condition: ChassisReady}
          tags: [always, chassis]
        - name: Secrets
          ansible.builtin.import_role: {name: smalt.openstack.agent_secrets, rolespec_validate: false}
          vars: {smalt_step: Secrets, smalt_condition: SecretsReady}
          tags: [always, secrets]
        - name: Config
          ansible.builtin.import_role: {name: smalt.openstack.agent_config, rolespec_validate: false}
          vars: {smalt_step: Config, smalt_condition: SecretsReady}
          tags: [always, config]
        - name: DaemonSet
          ansible.builtin.import_role: {name: smalt.openstack.agent_daemon_set, rolespec_validate: false}
          vars: {smalt_step: DaemonSet, smalt_condition: DaemonSetReady}
          tags: [always, daemon_set]
        - name: AgentVPA
          ansible.builtin.import_role: {name: smalt.openstack.agent_vpa, rolespec_validate: false}
          vars: {smalt_step: AgentVPA, smalt_condition: VPAReady}
          tags: [always, vpa]
      rescue:
        - name: Record an error that no module expected
          tags: [always]
          smalt.openstack.status:
            then: fail
            msg: "{{ ansible_failed_result.msg }}"

    - name: Write the status
      tags: [always]
      smalt.openstack.finish:
