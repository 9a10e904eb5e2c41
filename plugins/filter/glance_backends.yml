---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: glance_backends
  short_description: (Internal) The name and spec of each GlanceBackend
  description: The name and spec of each GlanceBackend.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ entries | smalt.openstack.glance_backends(glance) }}"
