---
argument_specs:
  main:
    short_description: Derive a Neutron's message bus URL into a Secret
