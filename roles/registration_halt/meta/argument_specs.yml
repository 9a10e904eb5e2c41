---
argument_specs:
  main:
    short_description: Report one cause on every block that a KeystoneService declares, and end the pass
    options:
      registration_halt_cause:
        type: dict
        required: true
        description: The C(reason) and C(msg), and C(then), which is V(wait) or V(fail).
