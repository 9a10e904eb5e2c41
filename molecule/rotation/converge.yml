---
- name: Run one stock pass
  ansible.builtin.import_playbook: smalt.openstack.credential_rotation
  vars:
    smalt_name: admin

- name: Go on until Ready
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Reconcile the rotation and the ControlPlane
      smalt.openstack.converge:
        files: ["{{ scenario }}/files/rotation.yaml", "{{ examples }}/controlplane-minimal.yaml"]
