---
argument_specs:
  main:
    short_description: Hold a Neutron until its database objects and remote children are dealt with
