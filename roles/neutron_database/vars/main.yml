---
__neutron_database_cluster:
  name: "{{ smalt_cr.spec.database.clusterRef.name }}"
  # CobaltCore sends this, and the reference is immutable, so a takeover must too.
  waitForIt: false

__neutron_database_address: "{{ smalt_cr.spec.database | smalt.openstack.schema_address(smalt_cr.namespace) }}"

__neutron_database_account_gate:
  until: ready
  reason: WaitingForDatabase
  msg: MariaDB User or Grant CR is not ready
  requeue: 30

# Each of these files ends the step.
__neutron_database_upgrade_tasks:
  start: upgrade_start.yml
  abort: upgrade_abort.yml
  Expanding: upgrade_phase.yml
  Migrating: upgrade_phase.yml
  RollingUpdate: upgrade_rolling.yml
  Contracting: upgrade_phase.yml

__neutron_database_rolling_msg: "Migrate complete, waiting for Deployment rollout: {{ __neutron_database_gate.path }}"
__neutron_database_phase: "{{ __neutron_database_phases[__neutron_database_gate.need] }}"
__neutron_database_phases:
  Expanding:
    title: Expand
    job: db-expand
    arguments: [upgrade, --expand]
    event: ExpandComplete
    next:
      reason: MigrateInProgress
      msg: "Migrate phase running: {{ __neutron_database_gate.path }}"
      fields:
        upgradePhase: Migrating
  Migrating:
    title: Migrate
    job: db-migrate
    # Neutron has no data migration between its two branches. This only prints their revisions.
    arguments: [current]
    event: MigrateComplete
    next:
      reason: UpgradeRollingUpdate
      msg: "{{ __neutron_database_rolling_msg }}"
      fields:
        upgradePhase: RollingUpdate
  Contracting:
    title: Contract
    job: db-contract
    arguments: [upgrade, --contract]
    event: UpgradeComplete
    next:
      reason: DatabaseSynced
      msg: Database schema is up to date (upgraded {{ __neutron_database_gate.path }})
      fields:
        upgradePhase: null
        targetRelease: null
        installedRelease: "{{ smalt_cr.spec.openStackRelease }}"
