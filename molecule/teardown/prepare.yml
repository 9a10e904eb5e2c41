---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Install a ControlPlane
      smalt.openstack.converge:
        files: ["{{ examples }}/controlplane-minimal.yaml"]

    - name: Begin its deletion
      ansible.builtin.command: "{{ kubectl }} delete controlplane cloud --wait=false"
      changed_when: true
