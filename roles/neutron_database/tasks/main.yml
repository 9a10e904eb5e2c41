---
- name: Provision the schema and its account
  when: "'clusterRef' in smalt_cr.spec.database"
  ansible.builtin.import_tasks: provision.yml

- name: Decide what the requested release needs
  smalt.openstack.release_gate:
    unless:
      # A Job cannot mount a ConfigMap that has no name.
      - applies: "{{ neutron_database_config_map == '' }}"
        reason: WaitingForConfig
        msg: Waiting for the resolved OVN endpoints and the rendered config before provisioning the database schema
        requeue: 30
    release: "{{ smalt_cr.spec.openStackRelease }}"
    image: "{{ smalt_cr.spec.image }}"
  register: __neutron_database_gate

- name: Take the upgrade one step further
  when: __neutron_database_gate.need in __neutron_database_upgrade_tasks
  ansible.builtin.include_tasks: "{{ __neutron_database_upgrade_tasks[__neutron_database_gate.need] }}"

# The installed release runs on the expanded schema, but its neutron-db-manage refuses a revision that it does not know.
- name: Skip db-sync after an aborted upgrade
  when: __neutron_database_gate.expanded_for != ''
  smalt.openstack.condition:
    type: DatabaseReady
    unless:
      - applies: true
        status: true
        reason: DatabaseSynced
        msg: >-
          Database schema may be expanded for {{ __neutron_database_gate.expanded_for }} by an aborted upgrade, so db-sync
          is skipped; after restoring an older schema, remove the annotation smalt/schema-expanded-for
        then: end_step

- name: Run db-sync
  ansible.builtin.import_tasks: migrate.yml
  vars:
    __neutron_database_run: {job: db-sync, arguments: [upgrade, head]}

- name: Wait for db-sync, and record what it installed
  smalt.openstack.condition:
    type: DatabaseReady
    unless:
      - applies: "{{ __neutron_database_job.state == 'failed' }}"
        reason: DBSyncFailed
        msg: "db_sync job failed: {{ __neutron_database_job.failure }}"
        event: Warning
        then: fail
      - applies: "{{ __neutron_database_job.state == 'running' }}"
        reason: DBSyncInProgress
        msg: db_sync job is running
        requeue: 30
    reason: DatabaseSynced
    msg: Database schema is up to date (revision verified)
    event: Normal
    fields:
      installedRelease: "{{ smalt_cr.spec.openStackRelease }}"
      installedImage: "{{ __neutron_database_gate.image }}"
