---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: cache_servers
  short_description: (Internal) Each Memcached server as python-memcached reads it
  description: Each Memcached server as python-memcached reads it. That takes IPv4 unless a server begins with C(inet6:). C(families)
    are those of a managed Memcached's Service.
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cache | smalt.openstack.cache_servers(families=None) }}"
