---
- name: Reconcile a CredentialRotation
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {smalt_kind: CredentialRotation, ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Read, default and validate the CredentialRotation
      smalt.openstack.begin:
        kind: CredentialRotation
      register: smalt_cr
      tags: [always]

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')] or smalt_despite_stop is defined
      block:
        - name: Deletion
          when: smalt_cr.deleting
          ansible.builtin.import_tasks: tasks/deletion.yml
          vars: {smalt_step: Deletion, smalt_role: smalt.openstack.rotation_deletion}
          tags: [always]
        - name: CredentialRotation
          ansible.builtin.import_tasks: &step "{{ lookup('smalt.openstack.site_tasks', 'step') }}"
          vars: {smalt_step: CredentialRotation, smalt_condition: Ready, smalt_role: smalt.openstack.rotation}
          tags: [always, rotation]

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
