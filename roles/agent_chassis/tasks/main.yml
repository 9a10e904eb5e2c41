---
- name: Resolve the OVNChassis and its OVNCentral
  smalt.openstack.ovn_chassis:
    name: "{{ smalt_cr.spec.chassisRef.name }}"
  register: agent_chassis_result

- name: Wait until they publish an address and a client Secret
  smalt.openstack.condition:
    type: ChassisReady
    unless:
      - applies: "{{ not agent_chassis_result.found }}"
        reason: ChassisNotFound
        msg: "{{ __agent_chassis_title }} does not exist in namespace {{ smalt_cr.namespace }}; the agent stays unprojected until it does"
        requeue: 15
      # Both references are immutable, so no later pass can end differently.
      - applies: "{{ not agent_chassis_result.same_cluster }}"
        reason: ChassisOnAnotherCluster
        msg: >-
          {{ __agent_chassis_title }} projects onto {{ agent_chassis_result.cluster | smalt.openstack.cluster_title }}
          while this agent projects onto {{ smalt_cr.cluster | smalt.openstack.cluster_title }}; the agent shares the chassis's
          nodes and mounts its client Secret, so recreate one of the two with the other's spec.targetClusterRef
      - applies: "{{ not __agent_chassis_central.found }}"
        reason: CentralNotFound
        msg: >-
          OVNCentral {{ __agent_chassis_central.name }}, which {{ __agent_chassis_title }} attaches to,
          does not exist in namespace {{ smalt_cr.namespace }}
        requeue: 15
      - applies: "{{ not (__agent_chassis_central.same_cluster or __agent_chassis_central.externally_reachable) }}"
        reason: CentralNotExternallyReachable
        msg: >-
          OVNCentral {{ __agent_chassis_central.name }}, which {{ __agent_chassis_title }} attaches to, projects onto
          {{ __agent_chassis_central.cluster | smalt.openstack.cluster_title }} while the chassis and this agent project onto
          {{ smalt_cr.cluster | smalt.openstack.cluster_title }}, so the agent reads it at the address published outside its cluster;
          set spec.southbound.externallyReachable on the OVNCentral to true to publish it
      - applies: "{{ not __agent_chassis_central.southbound }}"
        reason: CentralNotReady
        msg: >-
          Waiting for OVNCentral {{ __agent_chassis_central.name }} to publish its Southbound address{{
          '' if __agent_chassis_central.same_cluster else ' outside its cluster' }}
        requeue: 15
      - applies: "{{ not agent_chassis_result.client_secret }}"
        reason: ChassisNotReady
        msg: Waiting for {{ __agent_chassis_title }} to publish the client Secret its pods mount
        requeue: 15
    reason: ChassisResolved
    msg: >-
      The agent runs on the nodes of {{ __agent_chassis_title }} and reads OVNCentral {{ __agent_chassis_central.name }}
      at {{ __agent_chassis_central.southbound }}
