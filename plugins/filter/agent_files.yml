---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: agent_files
  short_description: (Internal) A metadata agent's config files, by name
  description: A metadata agent's config files, by name.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ defaults | smalt.openstack.agent_files(spec) }}"
