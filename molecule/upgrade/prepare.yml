---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Install 2026.1
      smalt.openstack.converge:
        files: ["{{ examples }}/neutron.yaml"]

    - name: Ask for 2026.2
      ansible.builtin.command: "{{ kubectl }} apply --server-side --force-conflicts --field-manager=kubectl -f {{ scenario }}/files/neutron.yaml"
      changed_when: true
