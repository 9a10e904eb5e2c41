---
argument_specs:
  main:
    short_description: Release a resource whose target cluster is gone for good
    options:
      abandon_target_finalizers:
        type: list
        description: The finalizers to release.
        required: true
