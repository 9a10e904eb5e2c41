---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: selector
  short_description: (Internal) The labels that select a resource's pods, or those of one component
  description: The labels that select a resource's pods, or those of one component.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cr | smalt.openstack.selector(component='') }}"
