---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: neutron_migration_job
  short_description: (Internal) A Job that runs `neutron-db-manage` with these arguments
  description: A Job that runs C(neutron-db-manage) with these arguments.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cr | smalt.openstack.neutron_migration_job(suffix, arguments, config_map) }}"
