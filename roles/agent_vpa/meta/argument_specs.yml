---
argument_specs:
  main:
    short_description: Size a metadata agent's pods by their use
