---
- name: Leave a Neutron that only others hold
  when: __neutron_deletion_finalizers | intersect(smalt_cr.metadata.finalizers | default([])) == []
  smalt.openstack.status:
    then: end_pass

- name: Wait for the cluster that holds the children
  smalt.openstack.target_cluster:
  register: __neutron_deletion_target

- name: Give the cluster up
  when: __neutron_deletion_target.abandoned
  ansible.builtin.include_role:
    name: smalt.openstack.abandon_target
  vars:
    abandon_target_finalizers: "{{ __neutron_deletion_finalizers }}"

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

- name: Sweep the target cluster, where no garbage collector follows the Neutron
  when: smalt_cr.cluster != ''
  smalt.openstack.delete:
    kinds:
      - Deployment
      - CronJob
      - Job
      - HTTPRoute
      - Service
      - PodDisruptionBudget
      - HorizontalPodAutoscaler
      - VerticalPodAutoscaler
      - NetworkPolicy
      - ConfigMap
      - Secret

- name: Release the Neutron
  smalt.openstack.finalizer:
    names: "{{ __neutron_deletion_finalizers }}"
    state: absent

- name: End the pass
  smalt.openstack.status:
    event:
      reason: DatabaseFinalized
      msg: No MariaDB Database, User or Grant is left to delete
    then: end_pass
