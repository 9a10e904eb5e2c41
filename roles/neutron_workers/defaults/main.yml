---
neutron_workers_config_map: "{{ neutron_config_result.name | default('') }}"
neutron_workers_digests: "{{ neutron_deployment_digests }}"
neutron_workers_escaped: "{{ neutron_secrets_result.escaped | default([]) }}"
