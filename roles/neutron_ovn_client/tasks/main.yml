---
- name: Mirror the client certificate
  smalt.openstack.ovn_client:
    source: "{{ neutron_ovn_client_central.client_secret }}"
    source_namespace: "{{ neutron_ovn_client_central.namespace }}"
    source_cluster: "{{ neutron_ovn_client_central.cluster }}"
    mirror: "{{ smalt_cr.name }}-ovn-client"
  register: neutron_ovn_client_result
