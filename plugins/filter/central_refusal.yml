---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: central_refusal
  short_description: (Internal) What admission would answer, for a plane that was stored without it; empty if it would admit the reference
  description: What admission would answer, for a plane that was stored without it; empty if it would admit the reference.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ spec | smalt.openstack.central_refusal(namespace) }}"
