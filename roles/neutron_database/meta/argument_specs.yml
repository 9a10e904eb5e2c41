---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Provision a Neutron's schema and migrate it
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      neutron_database_config_map:
        type: str
        description: The rendered ConfigMap. By default the one that the Config step made.
      neutron_database_login_digest:
        type: str
        description: A text that changes with the password. By default the digest that the DBConnectionSecret step returned.
      neutron_config_result:
        type: dict
        description: What an earlier step registers, in the role neutron_config.
      neutron_db_connection_result:
        type: dict
        description: What an earlier step registers, in the role neutron_db_connection.
