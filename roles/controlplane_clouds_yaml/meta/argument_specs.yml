---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Send the admin's clouds.yaml through the secret store to K-ORC
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
      controlplane_clouds_yaml_content:
        type: dict
        description: The digests and keys of the credential's Secret, as the module that wrote it returns them.
        required: true
      controlplane_clouds_yaml_error_reason:
        type: str
        description: The condition's reason if the ExternalSecret cannot be written.
        required: true
