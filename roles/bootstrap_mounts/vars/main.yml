---
__bootstrap_mounts_stores: "{{ smalt_needs.kv_mounts | map('combine', {'type': 'kv', 'version': '2'}) | list }}"
__bootstrap_mounts_database_engines: >-
  {{ smalt_needs.database_mounts | map('combine', {'type': 'database', 'lease_seconds': __bootstrap_lease.max_seconds}) | list }}
__bootstrap_mounts_auth_methods: >-
  {{ smalt_needs.auth_mounts | map('combine', {'type': 'kubernetes', 'lease_seconds': __bootstrap_lease.max_seconds}) | list }}
