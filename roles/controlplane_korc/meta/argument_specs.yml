---
argument_specs:
  main:
    short_description: Have K-ORC mint the admin application credential, and mint it again when it must
