---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: registration_names
  short_description: (Internal) `namespace/name` of each that the plane of this name projects, for all its services or only one
  description: C(namespace/name) of each that the plane of this name projects, for all its services or only one.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ spec | smalt.openstack.registration_names(name, namespace, only='') }}"
