---
argument_specs:
  main:
    short_description: Deliver Keystone's admin password
