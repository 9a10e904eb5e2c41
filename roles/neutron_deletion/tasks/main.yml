---
# The annotation may be newer than the Database, and a Database that CobaltCore made has no policy at all.
- name: Delete the Database, which keeps the schema unless the Neutron says to drop it
  smalt.openstack.delete:
    kinds: [Database]
    names: ["{{ smalt_cr.name }}"]
    patch_first:
      spec:
        cleanupPolicy: "{{ smalt_cr.metadata | smalt.openstack.cleanup_policy }}"
  register: __neutron_deletion_database

- name: Delete the User and the Grant
  smalt.openstack.delete:
    kinds: [User.k8s.mariadb.com, Grant]
    names: ["{{ smalt_cr.name }}"]
  register: __neutron_deletion_account

- name: Give the MariaDB operator time to act
  when: (__neutron_deletion_database.deleted + __neutron_deletion_account.deleted) | length > 0
  smalt.openstack.status:
    event:
      reason: FinalizingDatabase
      msg: >-
        Deleting the MariaDB Database, User and Grant; the schema is
        {{ 'kept' if smalt_cr.metadata | smalt.openstack.cleanup_policy == 'Skip' else 'dropped' }}
    then: wait
    msg: Waiting for the MariaDB objects to be deleted
    requeue: 30

- name: Release the Neutron
  smalt.openstack.finalizer:
    names: [neutron.openstack.c5c3.io/finalizer]
    state: absent
  register: __neutron_deletion_released

- name: End the pass
  smalt.openstack.status:
    event: "{{ __neutron_deletion_event if __neutron_deletion_released is changed else none }}"
    then: end_pass
