---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: cinder_backends
  short_description: (Internal) The name and spec of each of Cinder's backends
  description: The name and spec of each of Cinder's backends. For volume and backup backends alike, whose fields are those of the entry.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ entries | smalt.openstack.cinder_backends(cinder) }}"
