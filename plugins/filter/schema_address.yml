---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: schema_address
  short_description: (Internal) A schema as `host:port/name`
  description: A schema as C(host:port/name).
  author: The Smalt authors
EXAMPLES: |
  value: "{{ database | smalt.openstack.schema_address(namespace) }}"
