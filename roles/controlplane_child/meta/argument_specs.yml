---
argument_specs:
  main:
    short_description: Apply a service's custom resource and wait until it is ready
    options:
      controlplane_child_service:
        type: str
        description: The service, such as glance.
        required: true
      controlplane_child_fields:
        type: dict
        description: The child's own spec fields, merged recursively over the shared fields and the sizing. A null unsets.
