---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Mirror the OVN client certificate to where a Neutron's pods run
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      neutron_ovn_client_central:
        type: dict
        description: The resolved OVNCentral. By default what the OVNEndpoints step found.
      neutron_ovn_endpoints_result:
        type: dict
        description: What an earlier step registers, in the role neutron_ovn_endpoints.
