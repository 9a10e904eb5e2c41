---
- name: Leave the rollout to the Deployment step
  smalt.openstack.condition:
    type: DatabaseReady
    holds: false
    otherwise:
      reason: UpgradeRollingUpdate
      msg: "{{ __neutron_database_rolling_msg }}"
      then: end_step
