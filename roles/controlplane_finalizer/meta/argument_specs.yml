---
argument_specs:
  main:
    short_description: Hold a ControlPlane until it has been taken down in order
