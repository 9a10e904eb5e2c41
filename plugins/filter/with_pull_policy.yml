---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: with_pull_policy
  short_description: (Internal) An image with its own pull policy, or else the default
  description: An image with its own pull policy, or else the default.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ image | smalt.openstack.with_pull_policy(default_policy) }}"
