---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: overridden_keys
  short_description: (Internal) The options that a spec sets although Smalt would, each with the impact of overriding it
  description: The options that a spec sets although Smalt would, each with the impact of overriding it.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ spec | smalt.openstack.overridden_keys(kind) }}"
