---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: accepted
  short_description: Whether one of an HTTPRoute's parents has accepted it
  description: Whether one of an HTTPRoute's parents has accepted it.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ route is smalt.openstack.accepted }}"
