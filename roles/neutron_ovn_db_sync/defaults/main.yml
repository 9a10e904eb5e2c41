---
neutron_ovn_db_sync_config_map: "{{ neutron_config_result.name | default('') }}"
