---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Run the OpenBao that a ControlPlane's Barbican has to itself
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
      controlplane_undeclared_result:
        type: dict
        description: What an earlier step registers, in the role controlplane_undeclared.
