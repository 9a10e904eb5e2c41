---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: ready
  short_description: Whether a condition, by default Ready, is True and does not say that it is about an older generation
  description: Whether a condition, by default Ready, is True and does not say that it is about an older generation.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ manifest is smalt.openstack.ready(kind='Ready') }}"
