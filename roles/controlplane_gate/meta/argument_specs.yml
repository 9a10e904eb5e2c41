---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Hold a step back until the steps that it needs are ready
    options:
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
      controlplane_gate_steps:
        type: list
        description: The steps, such as Keystone, in the order in which they are reported.
        required: true
      smalt_step:
        type: str
        description: The name of the step that is held back. The playbook sets it.
