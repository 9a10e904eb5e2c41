---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: done
  short_description: Whether the object's controller has seen its latest spec, and has nothing left to do
  description: Whether the object's controller has seen its latest spec, and has nothing left to do.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ manifest is smalt.openstack.done }}"
