---
- name: Put the backups of Keystone's keys back, in case its operator has purged them
  smalt.openstack.keystone_keys:
    to: store
    deadline: "{{ __controlplane_deletion_deadlines.elsewhere }}"
  register: __controlplane_deletion_keys

- name: Wait for them
  when: __controlplane_deletion_keys.waiting
  smalt.openstack.wait:
    type: KeystoneReady
    reason: FinalizingKeystone
    msg: Waiting for External Secrets to write {{ __controlplane_deletion_keys.paths }}
    requeue: 10

- name: Warn that they may be missing
  when: __controlplane_deletion_keys.stalled
  smalt.openstack.status:
    event:
      type: Warning
      reason: KeyBackupStalled
      msg: >-
        OpenBao may lack {{ __controlplane_deletion_keys.paths }};
        the Secrets {{ smalt_cr.name }}-keystone-kept-* still have the keys
      once: KeyBackupStalled
