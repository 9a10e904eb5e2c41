---
argument_specs:
  main:
    short_description: Project a ControlPlane's Horizon
