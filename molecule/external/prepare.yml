---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Store the resource
      ansible.builtin.command: "{{ kubectl }} apply --server-side --force-conflicts --field-manager=kubectl -f {{ stage }}/controlplane-external.yaml"
      changed_when: true
