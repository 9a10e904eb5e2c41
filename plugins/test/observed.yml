---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: observed
  short_description: Whether the object's controller has seen its latest spec
  description: Whether the object's controller has seen its latest spec.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ manifest is smalt.openstack.observed }}"
