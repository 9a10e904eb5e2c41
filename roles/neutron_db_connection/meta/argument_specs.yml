---
argument_specs:
  main:
    short_description: Derive a Neutron's database URL into a Secret
