---
- name: Release the PushSecrets
  smalt.openstack.plane_release:
    group: push_secrets
  register: __controlplane_deletion_unpurged

- name: Warn of what stays in OpenBao
  when: __controlplane_deletion_unpurged.released != ''
  smalt.openstack.status:
    event:
      type: Warning
      reason: OpenBaoCleanupStalled
      msg: >-
        External Secrets did not purge {{ __controlplane_deletion_unpurged.released }} in {{ __controlplane_deletion_after.rest }};
        delete by hand what OpenBao may still hold at {{ __controlplane_deletion_unpurged.paths }}

- name: Release the children of the registrations
  smalt.openstack.plane_release:
    group: registration_children
  register: __controlplane_deletion_forced

- name: Warn of what they leave behind
  when: __controlplane_deletion_forced.orphaned != '' or __controlplane_deletion_forced.paths != ''
  smalt.openstack.status:
    event:
      type: Warning
      reason: ServiceRegistrationResourcesOrphaned
      msg: >-
        Remove by hand what the registrations leave behind. In OpenBao: {{ __controlplane_deletion_forced.paths or 'nothing' }}.
        In Keystone: {{ __controlplane_deletion_forced.orphaned or 'nothing' }}
      once: ServiceRegistrationChildren

- name: Or else say that they are released
  when: __controlplane_deletion_registrations.stalled
  smalt.openstack.status:
    event:
      reason: ServiceRegistrationChildrenReleased
      msg: The stuck registrations have no children left that hold anything in Keystone or OpenBao
      once: ServiceRegistrationChildren
