---
argument_specs:
  main:
    short_description: Mirror the OVN client certificate to where a Neutron's pods run
    options:
      neutron_ovn_client_central:
        type: dict
        description: The resolved OVNCentral. By default what the OVNEndpoints step found.
