---
argument_specs:
  main:
    short_description: Deliver a ControlPlane's message bus to a service
    options:
      controlplane_bus_service:
        type: str
        description: The service, such as neutron.
        required: true
