---
neutron_config_central: "{{ neutron_ovn_endpoints_result }}"
