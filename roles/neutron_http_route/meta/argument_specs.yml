---
argument_specs:
  main:
    short_description: Expose a Neutron's API through a Gateway
