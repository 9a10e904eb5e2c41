---
argument_specs:
  main:
    short_description: Delete a Neutron's MariaDB objects and let it go
