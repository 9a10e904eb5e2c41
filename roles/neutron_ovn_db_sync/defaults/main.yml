---
neutron_ovn_db_sync_config_map: "{{ neutron_config_result.name | default('') }}"
neutron_ovn_db_sync_escaped: "{{ neutron_secrets_result.escaped | default([]) }}"
