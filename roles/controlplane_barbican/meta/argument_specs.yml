---
argument_specs:
  main:
    short_description: Project a ControlPlane's Barbican and its secret store
