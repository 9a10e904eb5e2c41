---
argument_specs:
  main:
    short_description: Report the operator-owned keys that extraConfig overrides
