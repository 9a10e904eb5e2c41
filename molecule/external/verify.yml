---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    plane: "{{ plane_read.stdout | from_json }}"
    deployed: "{{ deployed_read.stdout | from_json }}"
    reasons: "{{ plane.status.conditions | items2dict(key_name='type', value_name='reason') }}"
  tasks:
    - name: Read the ControlPlane
      ansible.builtin.command: "{{ kubectl }} get controlplane cloud -o json"
      changed_when: false
      register: plane_read

    - name: Read what a managed plane would deploy
      ansible.builtin.command: "{{ kubectl }} get keystones,mariadbs,memcacheds -o json"
      changed_when: false
      register: deployed_read

    - name: Compare
      ansible.builtin.assert:
        that:
          - reasons.Ready == 'AllReady'
          - reasons.KeystoneReady == 'ExternallyManaged'
          - plane.status.adminApplicationCredential.id | length > 0
          - deployed['items'] == []
