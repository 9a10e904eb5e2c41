---
argument_specs:
  main:
    short_description: Create or verify the namespaces that a ControlPlane's services have to themselves
