---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Report one cause on every block that a KeystoneService declares, and end the pass
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      registration_halt_cause:
        type: dict
        description: The C(reason) and C(msg), and C(then), which is V(wait) or V(fail).
        required: true
