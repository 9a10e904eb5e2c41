---
neutron_deployment_config_map: "{{ neutron_config_result.name | default('') }}"
neutron_deployment_digests: >-
  {{ neutron_secrets_result.digests | combine({
       'db-connection': neutron_db_connection_result.digest,
       'transport-url': neutron_transport_url_result.digest,
       'ovn-client': neutron_ovn_client_result.digest}) }}
neutron_deployment_escaped: "{{ neutron_secrets_result.escaped | default([]) }}"
