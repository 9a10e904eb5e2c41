---
argument_specs:
  main:
    short_description: Provision a KeystoneService's user, project and roles, and deliver its credentials
