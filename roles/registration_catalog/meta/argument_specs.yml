---
argument_specs:
  main:
    short_description: Register a KeystoneService's service and endpoints
