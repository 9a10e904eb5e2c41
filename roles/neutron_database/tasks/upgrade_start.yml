---
# The phase is stored before its Job exists, so an interrupted pass leaves no Job that the status does not explain.
- name: Begin the upgrade
  smalt.openstack.wait:
    type: DatabaseReady
    reason: ExpandInProgress
    msg: "Expand phase running: {{ __neutron_database_gate.path }}"
    event: Normal
    event_reason: UpgradeInitiated
    fields:
      upgradePhase: Expanding
      targetRelease: "{{ smalt_cr.spec.openStackRelease }}"
    requeue: 0
