---
argument_specs:
  main:
    short_description: Project a ControlPlane's Glance and its backends
