---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: stored_condition
  short_description: (Internal) A resource's condition as it was when the pass began, at whatever generation
  description: A resource's condition as it was when the pass began, at whatever generation.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cr | smalt.openstack.stored_condition(kind) }}"
