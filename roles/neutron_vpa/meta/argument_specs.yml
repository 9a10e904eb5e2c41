---
argument_specs:
  main:
    short_description: Size a Neutron's pods by their use
