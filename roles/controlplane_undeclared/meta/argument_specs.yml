---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Preserve or remove a service that its ControlPlane does not declare
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
      controlplane_undeclared_after:
        type: list
        description: Objects that the opt-in deletes after the child and its database logins.
        default: []
      controlplane_undeclared_before:
        type: list
        description: Objects that the opt-in deletes before the child, as smalt.openstack.delete takes them.
        default: []
      controlplane_undeclared_note:
        type: str
        description: Text to append to the condition's message.
        default: ''
      controlplane_undeclared_service:
        type: str
        description: The service, such as glance. Call the role only when it is not declared.
        required: true
      controlplane_undeclared_then:
        type: str
        description: How the pass goes on; proceed lets the caller remove more.
        default: end_step
