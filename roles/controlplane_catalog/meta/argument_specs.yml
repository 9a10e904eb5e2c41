---
argument_specs:
  main:
    short_description: Register Keystone in its own catalog, or import an external Keystone's
