---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: service_child
  short_description: '(Internal) The child of a service of the registered layout: its shared fields, with its own merged in'
  description: 'The child of a service of the registered layout: its shared fields, with its own merged in.'
  author: The Smalt authors
EXAMPLES: |
  value: "{{ service | smalt.openstack.service_child(own_fields, may_move) }}"
