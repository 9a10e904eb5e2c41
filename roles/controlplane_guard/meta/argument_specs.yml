---
argument_specs:
  main:
    short_description: Park all but the oldest ControlPlane of a namespace
