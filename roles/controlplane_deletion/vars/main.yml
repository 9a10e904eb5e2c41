---
__controlplane_deletion_finalizers:
  - c5c3.io/orc-teardown
  - openstack.c5c3.io/remote-children

# In seconds after the deletion began. The registrations have one of their own, so that they cannot spend K-ORC's.
# A namespace that is being deleted loses all at once, so there each object gets only its own 30 seconds.
__controlplane_deletion_deadlines:
  registrations: "{{ 0 if __controlplane_deletion_namespace.answers.leaving else 120 }}"
  message_bus: "{{ 0 if __controlplane_deletion_namespace.answers.leaving else 180 }}"
  rest: "{{ 0 if __controlplane_deletion_namespace.answers.leaving else 420 }}"
  elsewhere: 420
__controlplane_deletion_after:
  registrations: "{{ '30 seconds' if __controlplane_deletion_namespace.answers.leaving else '2 minutes' }}"
  message_bus: "{{ '30 seconds' if __controlplane_deletion_namespace.answers.leaving else '3 minutes' }}"
  rest: "{{ '30 seconds' if __controlplane_deletion_namespace.answers.leaving else '7 minutes' }}"

__controlplane_deletion_key_backups: openstack/keystone/{{ smalt_cr.namespace }}/{{ smalt_cr.name }}-keystone
__controlplane_deletion_awaited: >-
  {{ [__controlplane_deletion_keystone, __controlplane_deletion_message_bus, __controlplane_deletion_openbao, __controlplane_deletion_schemas]
     | selectattr('waiting') | map(attribute='remaining') | list }}
