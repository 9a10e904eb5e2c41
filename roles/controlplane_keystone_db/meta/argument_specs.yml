---
argument_specs:
  main:
    short_description: Deliver Keystone's database login
