---
argument_specs:
  main:
    short_description: Run a Neutron's two worker Deployments
    options:
      neutron_workers_config_map:
        type: str
        description: The rendered ConfigMap. By default the one that the Config step made.
      neutron_workers_digests:
        type: dict
        description: The digests that roll the pods, by name. By default those of the API pods.
      neutron_workers_escaped:
        description: The passwords that pods read from their escaped copy.
        type: list
        elements: str
