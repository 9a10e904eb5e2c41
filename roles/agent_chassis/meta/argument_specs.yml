---
argument_specs:
  main:
    short_description: Resolve the OVNChassis that a metadata agent runs beside
