---
- name: Prepare
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Install a ControlPlane
      smalt.openstack.converge:
        files: ["{{ examples }}/controlplane-minimal.yaml"]

    - name: Note its credential
      ansible.builtin.shell: >-
        {{ kubectl }} get controlplane cloud -o jsonpath={.status.adminApplicationCredential.id} > {{ stage }}/credential
      changed_when: true

    - name: Ask for a new one
      ansible.builtin.command: "{{ kubectl }} apply --server-side --force-conflicts --field-manager=kubectl -f {{ scenario }}/files/rotation.yaml"
      changed_when: true
