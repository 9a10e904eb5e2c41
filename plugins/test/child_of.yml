---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: child_of
  short_description: (Internal) Whether an object is a child of this owner
  description: Whether an object is a child of this owner. For a ControlPlane or a KeystoneService other than the resource of the pass.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ manifest is smalt.openstack.child_of(owner) }}"
