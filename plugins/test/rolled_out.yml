---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: rolled_out
  short_description: Whether every counted pod of a Deployment is ready and has the latest template
  description: Whether every counted pod of a Deployment is ready and has the latest template.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ deployment is smalt.openstack.rolled_out }}"
