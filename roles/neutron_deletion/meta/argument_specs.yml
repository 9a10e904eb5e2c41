---
argument_specs:
  main:
    short_description: Delete a Neutron's MariaDB objects and remote children, and let it go
