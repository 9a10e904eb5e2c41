---
argument_specs:
  main:
    short_description: Render a Neutron's config files into a ConfigMap
    options:
      neutron_config_central:
        type: dict
        description: The resolved OVNCentral. By default what the OVNEndpoints step found.
