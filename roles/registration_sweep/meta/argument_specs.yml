---
argument_specs:
  main:
    short_description: Delete what a KeystoneService no longer declares
