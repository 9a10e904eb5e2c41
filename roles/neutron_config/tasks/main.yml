---
- name: Check extraConfig
  ansible.builtin.import_role:
    name: smalt.openstack.extra_config_guard

- name: Learn whether the cache has only IPv6
  when: "'clusterRef' in smalt_cr.spec.cache"
  smalt.openstack.read:
    kind: Service
    name: "{{ smalt_cr.spec.cache.clusterRef.name }}"
    query:
      families: spec.ipFamilies
  register: __neutron_config_cache

- name: Store the config files and prune old ones
  smalt.openstack.config_map:
    base_name: "{{ smalt_cr.name }}-config"
    files: "{{ __neutron_config_defaults | smalt.openstack.neutron_files(smalt_cr.spec) }}"
    with_secret_options: true
  register: neutron_config_result
