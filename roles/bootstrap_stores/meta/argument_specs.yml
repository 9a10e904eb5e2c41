---
argument_specs:
  main:
    short_description: Let the secret stores log in, each to the paths of its own namespace
    options: {}
