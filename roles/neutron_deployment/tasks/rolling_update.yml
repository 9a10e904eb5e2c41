---
# A Deployment stops counting a pod when its deletion begins, but the pod drains its requests against the schema.
- name: List the API pods
  smalt.openstack.read:
    kind: Pod
    labels: "{{ smalt_cr | smalt.openstack.selector('api') }}"
    query:
      leaving: "[?metadata.deletionTimestamp && status.phase != 'Succeeded' && status.phase != 'Failed'].metadata.name"
  register: __neutron_deployment_pods

- name: Contract only once every old pod is gone
  smalt.openstack.condition:
    type: DeploymentReady
    unless:
      - applies: "{{ __neutron_deployment_api.objects is not smalt.openstack.available }}"
        reason: "{{ __neutron_deployment_unavailable.reason }}"
        msg: "{{ __neutron_deployment_unavailable.msg }}"
        requeue: 10
      - applies: "{{ __neutron_deployment_api.objects is not smalt.openstack.rolled_out or __neutron_deployment_pods.answers.leaving != [] }}"
        reason: WaitingForDeployment
        msg: Waiting for the upgraded image to finish rolling out before contracting the database schema
        requeue: 10
    reason: DeploymentReady
    msg: Neutron API deployment is available

- name: Enter the contract phase
  smalt.openstack.status:
    fields:
      upgradePhase: Contracting
    event:
      reason: DeploymentRolloutComplete
      msg: Every API pod runs release {{ smalt_cr.spec.openStackRelease }}; contracting the schema
    then: wait
    msg: The contract phase starts in the next pass
    requeue: 1
