---
argument_specs:
  main:
    short_description: Give each namespace of a ControlPlane its own login to OpenBao
