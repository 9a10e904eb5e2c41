---
argument_specs:
  main:
    short_description: Prepare OpenBao for what smalt_needs lists
    options: {}
