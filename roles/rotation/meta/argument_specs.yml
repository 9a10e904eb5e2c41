---
argument_specs:
  main:
    short_description: Ask a credential's controller to replace it once
