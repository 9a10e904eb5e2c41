---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: unwanted_objects
  short_description: (Internal) For a service of the registered layout, in the order of deletion and as the delete module takes them
  description: For a service of the registered layout, in the order of deletion and as the delete module takes them. Without the opt-in
    only what issues database logins goes, and only if no service is left to use them.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ service | smalt.openstack.unwanted_objects(before, after) }}"
