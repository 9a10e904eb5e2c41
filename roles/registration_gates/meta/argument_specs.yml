---
argument_specs:
  main:
    short_description: Wait until a KeystoneService's ControlPlane exists, admits it and can reach Keystone
