---
# These defaults are never stored, so an unset field follows them across upgrades.
__neutron_ovn_db_sync_schedule: "{{ smalt_cr.spec.ovnDBSync.schedule | default('0 * * * *', true) }}"
__neutron_ovn_db_sync_mode: "{{ smalt_cr.spec.ovnDBSync.syncMode | default('log', true) }}"
__neutron_ovn_db_sync_suspended: "{{ smalt_cr.spec.ovnDBSync.suspend | default(false) }}"

__neutron_ovn_db_sync_plan: scheduled "{{ __neutron_ovn_db_sync_schedule }}" in "{{ __neutron_ovn_db_sync_mode }}" mode
__neutron_ovn_db_sync_failure: >-
  OVN database synchronisation Job {{ __neutron_ovn_db_sync_runs.failed_run }} failed. If its log says
  "Could not retrieve schema from <address>", the Northbound was unreachable, which is not drift

__neutron_ovn_db_sync_cron_job:
  apiVersion: batch/v1
  kind: CronJob
  metadata:
    name: "{{ smalt_cr.name }}-ovn-db-sync"
    labels: "{{ smalt_cr | smalt.openstack.labels }}"
  spec:
    schedule: "{{ __neutron_ovn_db_sync_schedule }}"
    suspend: "{{ __neutron_ovn_db_sync_suspended }}"
    # In repair mode a second run would undo what the first is halfway through.
    concurrencyPolicy: Forbid
    jobTemplate:
      metadata:
        labels: "{{ smalt_cr | smalt.openstack.labels('ovn-db-sync') }}"
      spec:
        # The next firing is the retry, and the deadline ends a run that hangs.
        backoffLimit: 0
        activeDeadlineSeconds: 3600
        template: >-
          {{ smalt_cr | smalt.openstack.neutron_sync_pod_template(
               __neutron_ovn_db_sync_mode, neutron_ovn_db_sync_config_map, neutron_ovn_db_sync_escaped) }}
