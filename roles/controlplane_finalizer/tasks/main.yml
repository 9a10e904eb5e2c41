---
- name: Add the finalizer
  smalt.openstack.finalizer:
    names: [c5c3.io/orc-teardown]
