---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: cluster_title
  short_description: (Internal) A cluster as messages name it
  description: A cluster as messages name it.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ name | smalt.openstack.cluster_title }}"
