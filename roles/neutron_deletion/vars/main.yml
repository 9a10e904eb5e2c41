---
__neutron_deletion_finalizers:
  - neutron.openstack.c5c3.io/finalizer
  - openstack.c5c3.io/remote-children
