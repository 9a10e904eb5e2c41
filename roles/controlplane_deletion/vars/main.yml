---
__controlplane_deletion_finalizers:
  - c5c3.io/orc-teardown
  - openstack.c5c3.io/remote-children

# In seconds after the deletion began. The registrations have one of their own, so that they cannot spend K-ORC's.
__controlplane_deletion_deadlines:
  registrations: 120
  message_bus: 180
  rest: 420

__controlplane_deletion_key_backups: openstack/keystone/{{ smalt_cr.namespace }}/{{ smalt_cr.name }}-keystone
__controlplane_deletion_awaited: >-
  {{ [__controlplane_deletion_keystone, __controlplane_deletion_message_bus, __controlplane_deletion_openbao]
     | selectattr('waiting') | map(attribute='remaining') | list }}
