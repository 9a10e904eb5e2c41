---
- name: Leave alone a rotation that is being deleted
  smalt.openstack.status: {then: end_pass}
