---
argument_specs:
  main:
    short_description: Report on the namespaces that a ControlPlane assigns to tenants
