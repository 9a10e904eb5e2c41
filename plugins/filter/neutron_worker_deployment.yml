---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: neutron_worker_deployment
  short_description: (Internal) The Deployment of one of a Neutron's workers
  description: The Deployment of one of a Neutron's workers.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cr | smalt.openstack.neutron_worker_deployment(component, config_map, digests, escaped=()) }}"
