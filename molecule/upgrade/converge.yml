---
- name: Run one stock pass
  ansible.builtin.import_playbook: smalt.openstack.neutron
  vars:
    smalt_name: neutron-basic

- name: Go on until it is done
  ansible.builtin.import_playbook: smalt.openstack.converge
  vars:
    smalt_file: "{{ scenario }}/files/neutron.yaml"
