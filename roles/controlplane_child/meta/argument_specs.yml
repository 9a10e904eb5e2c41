---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Apply a service's custom resource and wait until it is ready
    options:
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
      controlplane_child_fields:
        type: dict
        description: The child's own spec fields, merged recursively over the shared fields and the sizing. A null unsets.
        default: {}
      controlplane_child_service:
        type: str
        description: The service, such as glance.
        required: true
      controlplane_upgrade_result:
        type: dict
        description: What an earlier step registers, in the role controlplane_upgrade.
