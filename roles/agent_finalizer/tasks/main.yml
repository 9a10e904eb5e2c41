---
# A local agent needs none: its children go by garbage collection.
- name: Add the finalizer
  smalt.openstack.finalizer:
    names: "{{ ['openstack.c5c3.io/remote-children'] if smalt_cr.cluster else [] }}"
