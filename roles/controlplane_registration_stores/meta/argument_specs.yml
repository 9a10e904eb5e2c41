---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Give each allowed namespace that holds a KeystoneService its own login to OpenBao
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
      controlplane_eso_tenant_store_result:
        type: dict
        description: What an earlier step registers, in the role controlplane_eso_tenant_store.
