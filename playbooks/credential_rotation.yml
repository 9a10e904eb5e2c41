---
- name: Reconcile a CredentialRotation
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Read, default and validate the CredentialRotation
      smalt.openstack.begin:
        kind: CredentialRotation
      register: smalt_cr
      tags: [always]

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')]
      block:
        - name: Leave alone a rotation that is being deleted
          tags: [always]
          when: smalt_cr.deleting
          smalt.openstack.status: {then: end_pass}
        - name: CredentialRotation
          ansible.builtin.import_role: {name: smalt.openstack.rotation, rolespec_validate: false}
          vars: {smalt_step: CredentialRotation, smalt_condition: Ready}
          tags: [always, rotation]
      rescue:
        - name: Record an error that no module expected
          tags: [always]
          smalt.openstack.status:
            then: fail
            msg: "{{ ansible_failed_result.msg }}"

    - name: Write the status
      tags: [always]
      smalt.openstack.finish:
