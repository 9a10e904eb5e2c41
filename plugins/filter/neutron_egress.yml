---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: neutron_egress
  short_description: (Internal) The egress rules of a Neutron's NetworkPolicy
  description: 'The egress rules of a Neutron''s NetworkPolicy. Ports only: each peer may be in another namespace or outside the cluster,
    so there is no selector to write.'
  author: The Smalt authors
EXAMPLES: |
  value: "{{ spec | smalt.openstack.neutron_egress(ovn_ports, broker_ports) }}"
