---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    plane: "{{ plane_read.stdout | from_json }}"
    reasons: "{{ plane.status.conditions | items2dict(key_name='type', value_name='reason') }}"
    first: "{{ lookup('file', stage ~ '/credential') }}"
  tasks:
    - name: Read the ControlPlane
      ansible.builtin.command: "{{ kubectl }} get controlplane cloud -o json"
      changed_when: false
      register: plane_read

    - name: Compare
      ansible.builtin.assert:
        that:
          - reasons.Ready == 'AllReady'
          - first | length > 0
          - plane.status.adminApplicationCredential.id not in ['', first]
