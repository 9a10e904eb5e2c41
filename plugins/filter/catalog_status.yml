---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: catalog_status
  short_description: (Internal) A KeystoneService's `status.catalog`
  description: A KeystoneService's C(status.catalog).
  author: The Smalt authors
EXAMPLES: |
  value: "{{ rows | smalt.openstack.catalog_status }}"
