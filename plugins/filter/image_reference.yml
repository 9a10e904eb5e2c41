---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: image_reference
  short_description: (Internal) An image as a container names it, by its digest if it has one
  description: An image as a container names it, by its digest if it has one.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ image | smalt.openstack.image_reference }}"
