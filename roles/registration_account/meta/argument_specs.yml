---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Provision a KeystoneService's user, project and roles, and deliver its credentials
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      registration_gates_result:
        type: dict
        description: What an earlier step registers, in the role registration_gates.
