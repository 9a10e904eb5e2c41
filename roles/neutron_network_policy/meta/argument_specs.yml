---
argument_specs:
  main:
    short_description: Restrict the traffic of a Neutron's pods
    options:
      neutron_network_policy_ovn_ports:
        type: list
        description: The ports of the OVN databases. By default those that the OVNEndpoints step found.
      neutron_network_policy_broker_ports:
        type: list
        description: The ports of the message bus. By default those of the transport URL.
