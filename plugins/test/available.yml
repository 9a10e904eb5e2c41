---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: available
  short_description: Whether a Deployment serves at its wanted size, old pods included, or a DaemonSet is current everywhere
  description: Whether a Deployment serves at its wanted size, old pods included, or a DaemonSet is current everywhere.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ workload is smalt.openstack.available }}"
