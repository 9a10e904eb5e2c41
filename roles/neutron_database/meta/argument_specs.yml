---
argument_specs:
  main:
    short_description: Provision a Neutron's schema and migrate it
    options:
      neutron_database_config_map:
        type: str
        description: The rendered ConfigMap. By default the one that the Config step made.
      neutron_database_login_digest:
        type: str
        description: A text that changes with the password. By default the digest that the DBConnectionSecret step returned.
