---
argument_specs:
  main:
    short_description: Project a ControlPlane's Nova, and deliver what its compute clusters need
