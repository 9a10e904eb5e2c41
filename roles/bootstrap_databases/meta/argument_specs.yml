---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Have the database engine issue each service's dynamic login
    options:
      smalt_needs:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.bootstrap_needs).
      bootstrap_databases_addresses:
        description: Where OpenBao reaches each MariaDB, as C([NAMESPACE=]HOST:PORT).
        type: list
        elements: str
      __bootstrap_lease:
        type: dict
        description: How long a dynamic login lasts. The role bootstrap sets it.
      smalt_database_address:
        type: list
        description: The playbook's name for C(bootstrap_databases_addresses).
