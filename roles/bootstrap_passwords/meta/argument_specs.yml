---
argument_specs:
  main:
    short_description: Store the passwords that a plane fetches
    options: {}
