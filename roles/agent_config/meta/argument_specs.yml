---
argument_specs:
  main:
    short_description: Render a metadata agent's config file into a ConfigMap
    options:
      agent_config_chassis:
        type: dict
        description: The resolved OVNChassis. By default what the Chassis step found.
