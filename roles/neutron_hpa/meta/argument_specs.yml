---
argument_specs:
  main:
    short_description: Scale a Neutron's API with its load
