---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Deliver a ControlPlane's message bus to a service
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
      controlplane_bus_service:
        type: str
        description: The service, such as neutron.
        required: true
      controlplane_child_result:
        type: dict
        description: What an earlier step registers, in the role controlplane_child.
