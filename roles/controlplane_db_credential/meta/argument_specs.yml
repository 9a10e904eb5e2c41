---
argument_specs:
  main:
    short_description: Deliver the login for one schema of a service, and wait for a dynamic one
    options:
      controlplane_db_credential_service:
        type: str
        description: The service, such as glance. A brownfield database makes the role do nothing.
        required: true
      controlplane_db_credential_index:
        type: int
        description: Which of the service's logins. Nova has two, 0 for its API schema and 1 for its cell schema.
