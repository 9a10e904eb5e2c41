---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: neutron_files
  short_description: (Internal) A Neutron's config files, by name
  description: A Neutron's config files, by name. Each section goes to the file that its consumer reads, the user's sections too. Secret
    options are left out.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ defaults | smalt.openstack.neutron_files(spec) }}"
