---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Let the secret stores log in, each to the paths of its own namespace
    options:
      smalt_needs:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.bootstrap_needs).
