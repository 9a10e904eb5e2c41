---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Store the passwords that a plane fetches
    options:
      smalt_needs:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.bootstrap_needs).
