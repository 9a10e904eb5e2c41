---
- name: Add the finalizer
  smalt.openstack.finalizer:
    names: [neutron.openstack.c5c3.io/finalizer]
