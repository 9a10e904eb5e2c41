---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: agent_pod_template
  short_description: (Internal) The pod template of a metadata agent's DaemonSet
  description: The pod template of a metadata agent's DaemonSet.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cr | smalt.openstack.agent_pod_template(chassis, config_map, digests, escaped=()) }}"
