---
neutron_database_config_map: "{{ neutron_config_result.name | default('') }}"
neutron_database_login_digest: "{{ neutron_db_connection_result.digest | default('') }}"
