---
- name: Run one stock pass
  ansible.builtin.import_playbook: smalt.openstack.neutron_metadata_agent
  vars:
    smalt_name: compute

- name: Go on until Ready
  ansible.builtin.import_playbook: smalt.openstack.converge
  vars:
    smalt_file: "{{ examples }}/neutron-metadata-agent.yaml"
