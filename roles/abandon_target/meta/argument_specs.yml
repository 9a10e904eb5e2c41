---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Release a resource whose target cluster is gone for good
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      abandon_target_finalizers:
        type: list
        description: The finalizers to release.
        required: true
