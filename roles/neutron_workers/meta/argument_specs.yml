---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Run a Neutron's two worker Deployments
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      neutron_workers_config_map:
        type: str
        description: The rendered ConfigMap. By default the one that the Config step made.
      neutron_workers_digests:
        type: dict
        description: The digests that roll the pods, by name. By default those of the API pods.
      neutron_workers_escaped:
        description: The passwords that pods read from their escaped copy.
        type: list
        elements: str
      neutron_config_result:
        type: dict
        description: What an earlier step registers, in the role neutron_config.
      neutron_db_connection_result:
        type: dict
        description: What an earlier step registers, in the role neutron_db_connection.
      neutron_deployment_digests:
        type: dict
        description: The API pods' digests, where the playbook overrides them or the role neutron_deployment has run.
      neutron_ovn_client_result:
        type: dict
        description: What an earlier step registers, in the role neutron_ovn_client.
      neutron_secrets_result:
        type: dict
        description: What an earlier step registers, in the role neutron_secrets.
      neutron_transport_url_result:
        type: dict
        description: What an earlier step registers, in the role neutron_transport_url.
