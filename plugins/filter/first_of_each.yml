---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: first_of_each
  short_description: (Internal) Several surveys of K-ORC objects as one survey of all their objects
  description: Several surveys of K-ORC objects as one survey of all their objects.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ surveys | smalt.openstack.first_of_each }}"
