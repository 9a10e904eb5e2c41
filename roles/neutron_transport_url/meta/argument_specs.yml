---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Derive a Neutron's message bus URL into a Secret
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
