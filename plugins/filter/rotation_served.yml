---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: rotation_served
  short_description: (Internal) Whether a CredentialRotation's present spec has had its re-mint
  description: Whether a CredentialRotation's present spec has had its re-mint. A restored one has a new UID, no status, and the generation
    1.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ rotation | smalt.openstack.rotation_served }}"
