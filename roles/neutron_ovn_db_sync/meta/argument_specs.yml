---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Schedule the comparison of the Neutron and OVN databases
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      neutron_ovn_db_sync_config_map:
        type: str
        description: The rendered ConfigMap. By default the one that the Config step made.
      neutron_ovn_db_sync_escaped:
        description: The passwords that pods read from their escaped copy.
        type: list
        elements: str
      neutron_config_result:
        type: dict
        description: What an earlier step registers, in the role neutron_config.
      neutron_secrets_result:
        type: dict
        description: What an earlier step registers, in the role neutron_secrets.
