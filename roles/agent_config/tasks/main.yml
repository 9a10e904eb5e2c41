---
- name: Check extraConfig
  ansible.builtin.import_role:
    name: smalt.openstack.extra_config_guard

- name: Store the config file and prune old ones
  smalt.openstack.config_map:
    base_name: "{{ smalt_cr.name }}-config"
    files: "{{ __agent_config_defaults | smalt.openstack.agent_files(smalt_cr.spec) }}"
    mounted_by: DaemonSet
    with_secret_options: true
  register: agent_config_result
