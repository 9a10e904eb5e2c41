---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: neutron_max_connections
  short_description: (Internal) How many connections a Neutron's database user needs
  description: How many connections a Neutron's database user needs. Every pool at its fullest, with one surge pod for each Deployment.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ spec | smalt.openstack.neutron_max_connections }}"
