---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Render a metadata agent's config file into a ConfigMap
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      agent_config_chassis:
        type: dict
        description: The resolved OVNChassis. By default what the Chassis step found.
      agent_chassis_result:
        type: dict
        description: What an earlier step registers, in the role agent_chassis.
