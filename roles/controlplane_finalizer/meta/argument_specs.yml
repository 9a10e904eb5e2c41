---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Hold a ControlPlane until it has been taken down in order
