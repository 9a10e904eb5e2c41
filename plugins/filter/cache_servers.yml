---
# Written by `make generate` from the function's docstring. Do not edit.
DOCUMENTATION:
  name: cache_servers
  short_description: (Internal) Each Memcached server as `host:port`
  description: Each Memcached server as C(host:port).
  author: The Smalt authors
EXAMPLES: |
  value: "{{ cache | smalt.openstack.cache_servers }}"
