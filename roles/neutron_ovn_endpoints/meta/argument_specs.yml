---
argument_specs:
  main:
    short_description: Resolve the OVN databases that a Neutron programs
