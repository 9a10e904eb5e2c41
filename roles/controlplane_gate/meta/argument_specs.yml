---
argument_specs:
  main:
    short_description: Hold a step back until the steps that it needs are ready
    options:
      controlplane_gate_steps:
        type: list
        description: The steps, such as Keystone, in the order in which they are reported.
        required: true
