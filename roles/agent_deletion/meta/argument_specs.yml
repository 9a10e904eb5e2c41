---
argument_specs:
  main:
    short_description: Delete a placed metadata agent's children, and let it go
