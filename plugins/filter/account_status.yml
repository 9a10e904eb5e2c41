---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: account_status
  short_description: (Internal) A KeystoneService's `status.account`
  description: A KeystoneService's C(status.account). Only the time of the last rotation is carried over from the stored status.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cr | smalt.openstack.account_status(project=None, user=None) }}"
