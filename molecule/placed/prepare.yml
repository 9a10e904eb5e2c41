---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Store the resource
      ansible.builtin.command: "{{ kubectl }} apply --server-side --force-conflicts --field-manager=kubectl -f {{ scenario }}/files/neutron.yaml"
      changed_when: true
