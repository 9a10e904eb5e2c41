---
argument_specs:
  main:
    short_description: Remove a KeystoneService's rows and credentials, and let it go
