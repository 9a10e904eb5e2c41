---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: overridden_keys
  short_description: (Internal) The options in `extraConfig` that Smalt would set, each with the impact of overriding it
  description: The options in C(extraConfig) that Smalt would set, each with the impact of overriding it.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ extra_config | smalt.openstack.overridden_keys(kind) }}"
