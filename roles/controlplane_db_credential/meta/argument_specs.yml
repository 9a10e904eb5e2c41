---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Deliver the login for one schema of a service, and wait for a dynamic one
    options:
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
      controlplane_db_credential_index:
        type: int
        description: Which of the service's logins. Nova has two, 0 for its API schema and 1 for its cell schema.
        default: 0
      controlplane_db_credential_service:
        type: str
        description: The service, such as glance. A brownfield database makes the role do nothing.
        required: true
      controlplane_eso_tenant_store_result:
        type: dict
        description: What an earlier step registers, in the role controlplane_eso_tenant_store.
