---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: published_host
  short_description: (Internal) A Service's host name, for people to read
  description: A Service's host name, for people to read. A target cluster's domain is not known. It is taken to be the default only
    where the operator's is.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ name | smalt.openstack.published_host(namespace, domain, target_cluster='') }}"
