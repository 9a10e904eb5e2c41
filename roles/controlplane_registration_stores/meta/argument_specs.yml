---
argument_specs:
  main:
    short_description: Give each allowed namespace that holds a KeystoneService its own login to OpenBao
