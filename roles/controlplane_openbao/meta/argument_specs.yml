---
argument_specs:
  main:
    short_description: Run the OpenBao that a ControlPlane's Barbican has to itself
