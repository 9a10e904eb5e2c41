---
- name: Destroy
  hosts: localhost
  gather_facts: false
  tasks:
    - name: End the sandbox by deleting its kubeconfig
      ansible.builtin.file:
        path: "{{ stage }}/kubeconfig"
        state: absent
