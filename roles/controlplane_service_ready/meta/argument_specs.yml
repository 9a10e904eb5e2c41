---
argument_specs:
  main:
    short_description: Report a service as ready, once its registrations are
    options:
      controlplane_service_ready_service:
        type: str
        description: The service, such as glance. Its custom resource must be ready.
        required: true
