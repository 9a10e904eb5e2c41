---
argument_specs:
  main:
    short_description: Wait for a metadata agent's credentials
