---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: labels
  short_description: (Internal) The labels of a resource's children, or of those of one component
  description: The labels of a resource's children, or of those of one component.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cr | smalt.openstack.labels(component='') }}"
