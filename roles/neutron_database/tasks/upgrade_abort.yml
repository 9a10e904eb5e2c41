---
- name: Delete the phase Jobs
  smalt.openstack.delete:
    kinds: [Job]
    names:
      - "{{ smalt_cr.name }}-db-expand"
      - "{{ smalt_cr.name }}-db-migrate"
      - "{{ smalt_cr.name }}-db-contract"

- name: Have another try run the site's hook again
  smalt.openstack.site_hook: {edge: abandon}
  vars: {smalt_hook: before_migration}

- name: Forget the upgrade
  smalt.openstack.status:
    fields:
      upgradePhase: null
      targetRelease: null
    event:
      reason: UpgradeAborted
      msg: Upgrade {{ __neutron_database_gate.path }} aborted; schema changes that it made stay
    then: wait
    msg: The upgrade is aborted
    requeue: 0
