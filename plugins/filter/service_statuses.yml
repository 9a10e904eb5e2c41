---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: service_statuses
  short_description: (Internal) The value of status.services
  description: The value of status.services.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ spec | smalt.openstack.service_statuses(true_conditions) }}"
