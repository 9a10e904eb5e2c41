---
- name: Report that no OVNCentral is used
  when: not smalt_plane.services.neutron.declared
  smalt.openstack.condition:
    type: OVNReady
    reason: OVNNotManaged
    msg: spec.services.neutron is unset, so no OVNCentral is used
    then: end_step

# Neutron gets the central's client certificate, so one that is out of reach is not even read.
- name: Refuse an OVNCentral in another's namespace
  when: __controlplane_ovn_refusal != ''
  smalt.openstack.wait:
    type: OVNReady
    reason: OVNCentralNamespaceForbidden
    msg: "{{ __controlplane_ovn_refusal }}"
    requeue: 15

- name: Read the OVNCentral
  smalt.openstack.read:
    cluster: ""
    kind: OVNCentral
    namespace: "{{ __controlplane_ovn_reference.namespace }}"
    name: "{{ __controlplane_ovn_reference.name }}"
    query:
      cluster: spec.targetClusterRef.name || ''
      published: spec.northbound.externallyReachable && spec.southbound.externallyReachable
      failure: status.conditions[?type == 'Ready' && status != 'True'] | [0] | [reason, message] | [?@] || `[]`
      internal: >-
        {"status.northbound.internalDbAddress": status.northbound.internalDbAddress,
         "status.southbound.internalDbAddress": status.southbound.internalDbAddress,
         "status.clientSecretName": status.clientSecretName}
      external: >-
        {"status.northbound.dbAddress": status.northbound.dbAddress,
         "status.southbound.dbAddress": status.southbound.dbAddress,
         "status.clientSecretName": status.clientSecretName}
    on_error:
      reason: OVNCentralReadError
  register: __controlplane_ovn_central

- name: Report that it is missing
  when: not __controlplane_ovn_central.found
  smalt.openstack.wait:
    type: OVNReady
    unless:
      - applies: "{{ not __controlplane_ovn_central.served }}"
        reason: OVNCentralReadError
        msg: "{{ __controlplane_ovn_subject }} cannot be read"
        requeue: 15
    reason: OVNCentralNotFound
    msg: "{{ __controlplane_ovn_subject }} does not exist; create it, as in examples/ovn-central.yaml"
    requeue: 15

- name: Wait until it is ready and publishes what Neutron needs
  smalt.openstack.condition:
    type: OVNReady
    unless:
      - applies: "{{ __controlplane_ovn_apart and not __controlplane_ovn_central.answers.published }}"
        reason: OVNCentralNotExternallyReachable
        msg: >-
          {{ __controlplane_ovn_subject }} runs on {{ __controlplane_ovn_central.answers.cluster | smalt.openstack.cluster_title }}
          and Neutron on {{ smalt_plane.services.neutron.cluster | smalt.openstack.cluster_title }}; set
          spec.northbound.externallyReachable and spec.southbound.externallyReachable on the OVNCentral to true
        requeue: 15
      - applies: "{{ __controlplane_ovn_central.object is not smalt.openstack.ready }}"
        reason: WaitingForOVNCentral
        msg: "{{ __controlplane_ovn_subject }} is not ready{{ __controlplane_ovn_failure }}"
        requeue: 15
      - applies: "{{ __controlplane_ovn_empty != [] }}"
        reason: OVNEndpointsPending
        msg: "{{ __controlplane_ovn_subject }} has not published {{ __controlplane_ovn_empty | join(', ') }} yet"
        requeue: 15
    reason: OVNCentralReady
    msg: >-
      {{ __controlplane_ovn_subject }} serves Northbound at {{ (__controlplane_ovn_needs.values() | list)[0] }}
      and Southbound at {{ (__controlplane_ovn_needs.values() | list)[1] }}
