---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: neutron_api_deployment
  short_description: (Internal) The Deployment of a Neutron's API
  description: The Deployment of a Neutron's API.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cr | smalt.openstack.neutron_api_deployment(config_map, digests, escaped=()) }}"
