---
__neutron_ovn_endpoints_central: OVNCentral {{ neutron_ovn_endpoints_result.namespace }}/{{ neutron_ovn_endpoints_result.name }}
__neutron_ovn_endpoints_unpublished: "{{ not (neutron_ovn_endpoints_result.northbound and neutron_ovn_endpoints_result.southbound) }}"
