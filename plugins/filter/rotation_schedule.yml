---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: rotation_schedule
  short_description: (Internal) The cron schedule for a key rotation interval; empty if there is none for it
  description: The cron schedule for a key rotation interval; empty if there is none for it.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ interval | smalt.openstack.rotation_schedule }}"
