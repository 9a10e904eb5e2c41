---
neutron_ovn_client_central: "{{ neutron_ovn_endpoints_result }}"
