---
- name: Resolve the OVNCentral
  smalt.openstack.ovn_central:
    name: "{{ smalt_cr.spec.ovn.centralRef.name }}"
    namespace: "{{ smalt_cr.spec.ovn.centralRef.namespace }}"
  register: neutron_ovn_endpoints_result

- name: Wait until it publishes both addresses and a client Secret
  smalt.openstack.condition:
    type: OVNEndpointsReady
    unless:
      - applies: "{{ not neutron_ovn_endpoints_result.found }}"
        reason: OVNCentralNotFound
        msg: "{{ __neutron_ovn_endpoints_central }} does not exist; the ML2/OVN mechanism driver stays unconfigured until it does"
        requeue: 15
      - applies: "{{ __neutron_ovn_endpoints_unpublished and neutron_ovn_endpoints_result.same_cluster }}"
        reason: OVNEndpointsPending
        msg: Waiting for {{ __neutron_ovn_endpoints_central }} to publish its Northbound and Southbound addresses
        requeue: 15
      - applies: "{{ __neutron_ovn_endpoints_unpublished }}"
        reason: OVNEndpointsPending
        msg: >-
          {{ __neutron_ovn_endpoints_central }} projects onto {{ neutron_ovn_endpoints_result.cluster | smalt.openstack.cluster_title }}
          while this Neutron projects onto {{ smalt_cr.cluster | smalt.openstack.cluster_title }}; set
          spec.northbound.externallyReachable and spec.southbound.externallyReachable on the OVNCentral to true
          to publish addresses outside its cluster
        requeue: 15
      - applies: "{{ not neutron_ovn_endpoints_result.client_secret }}"
        reason: OVNEndpointsPending
        msg: >-
          Waiting for {{ __neutron_ovn_endpoints_central }} to publish its client Secret;
          the databases accept no connection without a client certificate
        requeue: 15
    reason: OVNEndpointsResolved
    msg: >-
      The ML2/OVN mechanism driver connects to {{ __neutron_ovn_endpoints_central }}
      at {{ neutron_ovn_endpoints_result.northbound }} (Northbound) and {{ neutron_ovn_endpoints_result.southbound }} (Southbound)
