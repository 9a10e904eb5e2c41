---
- name: Prepare OpenBao for the ControlPlanes in a file
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  gather_facts: false
  vars: {ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Work out what the planes need
      smalt.openstack.bootstrap_needs:
        files: "{{ [smalt_file | default('')] | flatten }}"
        namespace: "{{ smalt_namespace | default(none) }}"
        kubeconfig: "{{ smalt_kubeconfig | default(none) }}"
        context: "{{ smalt_context | default(none) }}"
        on_difference: "{{ smalt_on_difference | default(none) }}"
      register: smalt_needs

    - name: Rehearse, so that whatever would stop the run does so before its first write
      when: not ansible_check_mode
      ansible.builtin.import_role: {name: smalt.openstack.bootstrap, rolespec_validate: false, public: false}
      vars: {smalt_rehearsal: true}

    - name: Prepare
      ansible.builtin.import_role: {name: smalt.openstack.bootstrap, rolespec_validate: false, public: false}
      vars: {smalt_rehearsal: false}
