---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: namespace_peer
  short_description: (Internal) A NetworkPolicy peer for every pod of a namespace
  description: A NetworkPolicy peer for every pod of a namespace.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ namespace | smalt.openstack.namespace_peer }}"
