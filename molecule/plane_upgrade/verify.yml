---
- name: Verify
  hosts: localhost
  gather_facts: false
  vars:
    found: "{{ (read.stdout | from_json)['items'] }}"
    plane: "{{ found[0] }}"
  tasks:
    - name: Read the ControlPlane and its services
      ansible.builtin.command: "{{ kubectl }} get controlplane/cloud keystone/cloud-keystone horizon/cloud-horizon -o json"
      changed_when: false
      register: read

    - name: Compare
      ansible.builtin.assert:
        that:
          - plane.status.updatePhase == 'Idle'
          - plane.status.services | map(attribute='release') == ['2026.2', '2026.2']
          - plane.status.conditions | selectattr('type', 'in', ['Ready', 'Reconciling', 'Stalled']) | map(attribute='reason') == ['AllReady']
          - found[1:] | map(attribute='spec.image.tag') == ['2026.2', '2026.2']
          - found[1].status.installedRelease == '2026.2'
