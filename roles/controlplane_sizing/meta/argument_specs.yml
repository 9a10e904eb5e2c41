---
argument_specs:
  main:
    short_description: Find the profile that sizes a ControlPlane
