---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Deliver Keystone's admin password
    options:
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
