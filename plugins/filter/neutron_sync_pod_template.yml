---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: neutron_sync_pod_template
  short_description: (Internal) The pod template of the CronJob that compares the Neutron and OVN databases
  description: The pod template of the CronJob that compares the Neutron and OVN databases.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cr | smalt.openstack.neutron_sync_pod_template(mode, config_map, escaped=()) }}"
