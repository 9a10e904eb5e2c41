---
- name: Leave the rollout to the Deployment step
  smalt.openstack.wait:
    type: DatabaseReady
    reason: UpgradeRollingUpdate
    msg: "{{ __neutron_database_rolling_msg }}"
    then: end_step
