---
argument_specs:
  main:
    short_description: Check that a Neutron's API answers
