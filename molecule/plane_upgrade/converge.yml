---
- name: Run one stock pass
  ansible.builtin.import_playbook: smalt.openstack.controlplane
  vars:
    smalt_name: cloud

- name: Go on until it is done
  ansible.builtin.import_playbook: smalt.openstack.converge
  vars:
    smalt_file: "{{ scenario }}/files/plane.yaml"
