---
neutron_database_config_map: "{{ neutron_config_result.name | default('') }}"
