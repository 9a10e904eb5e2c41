---
- name: Add the finalizers
  smalt.openstack.finalizer:
    names: "{{ ['neutron.openstack.c5c3.io/finalizer'] + (['openstack.c5c3.io/remote-children'] if smalt_cr.cluster else []) }}"
