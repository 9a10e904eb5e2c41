---
- name: Run one stock pass
  ansible.builtin.import_playbook: smalt.openstack.controlplane
  vars:
    smalt_name: cloud

- name: Go on until Ready
  ansible.builtin.import_playbook: smalt.openstack.converge
  vars:
    smalt_file: "{{ stage }}/controlplane-external.yaml"
