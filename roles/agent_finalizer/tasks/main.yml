---
# A local agent needs none: its children go by garbage collection.
- name: Add the finalizer
  when: smalt_cr.cluster != ''
  smalt.openstack.finalizer:
    names: [openstack.c5c3.io/remote-children]
