---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: cleanup_policy
  short_description: (Internal) The `cleanupPolicy` of a Database
  description: The C(cleanupPolicy) of a Database. The MariaDB operator drops a schema by default, so one C(kubectl delete) would drop
    every network.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ metadata | smalt.openstack.cleanup_policy }}"
