---
argument_specs:
  main:
    short_description: Have the database engine issue each service's dynamic login
    options:
      bootstrap_databases_addresses:
        description: Where OpenBao reaches each MariaDB, as C([NAMESPACE=]HOST:PORT).
        type: list
        elements: str
