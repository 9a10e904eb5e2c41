---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: kv_external_secret
  short_description: (Internal) An ExternalSecret that fetches each key from the property of the same name
  description: An ExternalSecret that fetches each key from the property of the same name.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ namespace | smalt.openstack.kv_external_secret(name, store, path, keys) }}"
