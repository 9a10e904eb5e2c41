---
argument_specs:
  main:
    short_description: Provision a Neutron's schema and migrate it
    options:
      neutron_database_config_map:
        type: str
        description: The rendered ConfigMap. By default the one that the Config step made.
