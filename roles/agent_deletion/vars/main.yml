---
__agent_deletion_finalizer: openstack.c5c3.io/remote-children
