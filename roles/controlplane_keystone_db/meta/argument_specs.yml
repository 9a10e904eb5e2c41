---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Deliver Keystone's database login
    options:
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
      controlplane_eso_tenant_store_result:
        type: dict
        description: What an earlier step registers, in the role controlplane_eso_tenant_store.
