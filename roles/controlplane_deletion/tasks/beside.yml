---
# All go in one pass, so that none spends another's deadline.
- name: Delete Keystone while the tenant store can still purge its key backups
  smalt.openstack.plane_teardown:
    group: keystone
    deadline: "{{ __controlplane_deletion_deadlines.rest }}"
  register: __controlplane_deletion_keystone

- name: Report the wait for Keystone
  when: __controlplane_deletion_keystone.waiting
  smalt.openstack.wait:
    type: KeystoneReady
    reason: FinalizingKeystone
    msg: Waiting for the deletion of {{ __controlplane_deletion_keystone.remaining }}
    then: proceed

- name: Warn that Keystone is stuck
  when: __controlplane_deletion_keystone.stalled
  smalt.openstack.status:
    event:
      type: Warning
      reason: KeystoneTeardownStalled
      msg: >-
        The teardown goes on after {{ __controlplane_deletion_after.rest }} without waiting for {{ __controlplane_deletion_keystone.remaining }};
        OpenBao may keep {{ __controlplane_deletion_key_backups }}/fernet-keys
        and {{ __controlplane_deletion_key_backups }}/credential-keys
      once: KeystoneTeardownStalled

- name: Delete the broker after its pods, or its operator may create it again
  smalt.openstack.plane_teardown:
    group: message_bus
    deadline: "{{ __controlplane_deletion_deadlines.message_bus }}"
  register: __controlplane_deletion_message_bus

- name: Report the wait for the broker
  when: __controlplane_deletion_message_bus.waiting
  smalt.openstack.wait:
    type: InfrastructureReady
    reason: FinalizingMessaging
    msg: Waiting for the deletion of {{ __controlplane_deletion_message_bus.remaining }}
    then: proceed

- name: Warn that the broker is stuck
  when: __controlplane_deletion_message_bus.stalled
  smalt.openstack.status:
    event:
      type: Warning
      reason: MessagingTeardownStalled
      msg: >-
        The teardown goes on after {{ __controlplane_deletion_after.message_bus }} without waiting for {{ __controlplane_deletion_message_bus.remaining }}
      once: MessagingTeardownStalled

- name: Delete Barbican's OpenBao while its tenant still admits the namespace
  smalt.openstack.plane_teardown:
    group: openbao
    deadline: "{{ __controlplane_deletion_deadlines.rest }}"
  register: __controlplane_deletion_openbao

- name: Report the wait for OpenBao
  when: __controlplane_deletion_openbao.waiting
  smalt.openstack.wait:
    type: BarbicanReady
    reason: FinalizingOpenBao
    msg: Waiting for the deletion of {{ __controlplane_deletion_openbao.remaining }}
    then: proceed

- name: Warn that OpenBao is stuck
  when: __controlplane_deletion_openbao.stalled
  smalt.openstack.status:
    event:
      type: Warning
      reason: OpenBaoTeardownStalled
      msg: >-
        The teardown goes on after {{ __controlplane_deletion_after.rest }} without waiting for {{ __controlplane_deletion_openbao.remaining }}
      once: OpenBaoTeardownStalled

- name: Delete the other services while their MariaDB can still drop the schemas
  smalt.openstack.plane_teardown:
    group: schema_users
    deadline: "{{ __controlplane_deletion_deadlines.rest }}"
  register: __controlplane_deletion_schemas

- name: Warn that schemas may stay
  when: __controlplane_deletion_schemas.stalled
  smalt.openstack.status:
    event:
      type: Warning
      reason: SchemaTeardownStalled
      msg: >-
        The teardown goes on after {{ __controlplane_deletion_after.rest }} without waiting for {{ __controlplane_deletion_schemas.remaining }};
        their schemas may stay on the MariaDB's volume
      once: SchemaTeardownStalled

- name: Wait for them
  when: __controlplane_deletion_awaited != []
  smalt.openstack.status:
    then: wait
    msg: Waiting for the deletion of {{ __controlplane_deletion_awaited | join(', ') }}
    requeue: 15

- name: Back up Keystone's keys while the tenant store is there
  ansible.builtin.include_tasks: keys.yml
