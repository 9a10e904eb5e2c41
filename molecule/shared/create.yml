---
- name: Create
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Start a sandbox, unless the caller has staged one
      ansible.builtin.command:
        argv: ["{{ ansible_playbook_python }}", -m, smalt_sandbox.stages, "{{ scenario | basename }}", "{{ stage }}"]
        creates: "{{ stage }}/kubeconfig"
