---
argument_specs:
  main:
    short_description: Hold a Neutron until its database objects are dealt with
