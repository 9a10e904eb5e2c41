---
- name: Remove the CronJob
  when: "'ovnDBSync' not in smalt_cr.spec"
  smalt.openstack.delete:
    kinds: [CronJob]
    names: ["{{ smalt_cr.name }}-ovn-db-sync"]

- name: Report that nothing is scheduled
  when: "'ovnDBSync' not in smalt_cr.spec"
  smalt.openstack.condition:
    type: OVNDBSyncReady
    reason: OVNDBSyncNotRequired
    msg: "No OVN database synchronisation is scheduled: spec.ovnDBSync is unset"
    then: end_step

- name: Spare stock Ansible a fork for each remaining task
  when: "'ovnDBSync' not in smalt_cr.spec"
  ansible.builtin.meta: end_role
  vars: {smalt_despite_stop: true}

- name: Apply the CronJob and look at its newest finished run
  smalt.openstack.cron_job:
    object: "{{ __neutron_ovn_db_sync_cron_job }}"
    metric: ovn_db_sync
    counted_as: ovn-db-sync
  register: __neutron_ovn_db_sync_runs

- name: Announce a failed run once
  when: __neutron_ovn_db_sync_runs.new_run and __neutron_ovn_db_sync_runs.failed_run != ''
  smalt.openstack.status:
    event:
      type: Warning
      reason: OVNDBSyncJobFailed
      msg: "{{ __neutron_ovn_db_sync_failure }}"

- name: Report on the schedule
  smalt.openstack.condition:
    type: OVNDBSyncReady
    unless:
      # This outranks a failure: no later run would ever supersede it.
      - applies: "{{ __neutron_ovn_db_sync_suspended }}"
        status: true
        reason: OVNDBSyncSuspended
        msg: >-
          OVN database synchronisation is suspended; when resumed it is {{ __neutron_ovn_db_sync_plan }}{{
          __neutron_ovn_db_sync_runs.failed_run and '; the last run, Job ' ~ __neutron_ovn_db_sync_runs.failed_run ~ ', failed' }}
      - applies: "{{ __neutron_ovn_db_sync_runs.failed_run != '' }}"
        reason: OVNDBSyncJobFailed
        msg: "{{ __neutron_ovn_db_sync_failure }}"
        then: proceed
    reason: OVNDBSyncScheduled
    msg: OVN database synchronisation {{ __neutron_ovn_db_sync_plan }}
