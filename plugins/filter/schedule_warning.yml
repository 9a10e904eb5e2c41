---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: schedule_warning
  short_description: (Internal) Which fields of a CredentialRotation cannot do what they promise, or empty
  description: Which fields of a CredentialRotation cannot do what they promise, or empty.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ spec | smalt.openstack.schedule_warning }}"
