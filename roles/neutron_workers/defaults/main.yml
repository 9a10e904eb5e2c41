---
neutron_workers_config_map: "{{ neutron_config_result.name | default('') }}"
neutron_workers_digests: >-
  {{ neutron_deployment_digests if neutron_deployment_digests is defined else neutron_secrets_result.digests | combine({
       'db-connection': neutron_db_connection_result.digest,
       'transport-url': neutron_transport_url_result.digest,
       'ovn-client': neutron_ovn_client_result.digest}) }}
neutron_workers_escaped: "{{ neutron_secrets_result.escaped | default([]) }}"
