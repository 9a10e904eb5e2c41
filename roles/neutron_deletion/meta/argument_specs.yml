---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Delete a Neutron's MariaDB objects and remote children, and let it go
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
