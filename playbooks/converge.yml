---
- name: Apply a file and reconcile it until it is Ready
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Validate, apply and run passes
      smalt.openstack.converge:
        files: ["{{ smalt_file | default('') }}"]
        state: "{{ smalt_state | default(none) }}"
        wait: "{{ smalt_wait | default(none) }}"
        namespace: "{{ smalt_namespace | default(none) }}"
        kubeconfig: "{{ smalt_kubeconfig | default(none) }}"
        context: "{{ smalt_context | default(none) }}"
        timeout: "{{ smalt_timeout | default(none) }}"
