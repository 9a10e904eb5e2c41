---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Restrict the traffic of a Neutron's pods
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      neutron_network_policy_broker_ports:
        type: list
        description: The ports of the message bus. By default those of the transport URL.
      neutron_network_policy_ovn_ports:
        type: list
        description: The ports of the OVN databases. By default those that the OVNEndpoints step found.
      neutron_ovn_endpoints_result:
        type: dict
        description: What an earlier step registers, in the role neutron_ovn_endpoints.
      neutron_transport_url_result:
        type: dict
        description: What an earlier step registers, in the role neutron_transport_url.
