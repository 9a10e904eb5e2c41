---
# Their operators have lost the logins and the permissions that they need, and can get no new ones there.
- name: Release all of the plane and its registrations that would hold the namespace for ever
  smalt.openstack.plane_release:
    group: stranded
  register: __controlplane_deletion_stranded

- name: Warn of what they leave behind
  when: __controlplane_deletion_stranded.orphaned != '' or __controlplane_deletion_stranded.paths != ''
  smalt.openstack.status:
    event:
      type: Warning
      reason: NamespaceDeleted
      msg: >-
        The namespace was deleted before the ControlPlane, so remove by hand what is left.
        In OpenBao: {{ __controlplane_deletion_stranded.paths or 'nothing' }}.
        In Keystone, if its database survives: {{ __controlplane_deletion_stranded.orphaned or 'nothing' }}
