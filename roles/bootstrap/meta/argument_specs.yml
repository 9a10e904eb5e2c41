---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Prepare OpenBao for what smalt_needs lists
    options:
      smalt_needs:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.bootstrap_needs).
