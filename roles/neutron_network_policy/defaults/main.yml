---
neutron_network_policy_ovn_ports: "{{ neutron_ovn_endpoints_result.ports | default([]) }}"
neutron_network_policy_broker_ports: "{{ neutron_transport_url_result.ports | default([]) }}"
