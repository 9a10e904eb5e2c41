---
argument_specs:
  main:
    short_description: Send the admin's clouds.yaml through the secret store to K-ORC
    options:
      controlplane_clouds_yaml_content:
        type: dict
        required: true
        description: The digests and keys of the credential's Secret, as the module that wrote it returns them.
      controlplane_clouds_yaml_error_reason:
        type: str
        required: true
        description: The condition's reason if the ExternalSecret cannot be written.
