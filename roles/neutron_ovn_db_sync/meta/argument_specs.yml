---
argument_specs:
  main:
    short_description: Schedule the comparison of the Neutron and OVN databases
    options:
      neutron_ovn_db_sync_config_map:
        type: str
        description: The rendered ConfigMap. By default the one that the Config step made.
      neutron_ovn_db_sync_escaped:
        description: The passwords that pods read from their escaped copy.
        type: list
        elements: str
