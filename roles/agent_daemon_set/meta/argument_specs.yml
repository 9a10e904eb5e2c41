---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  main:
    short_description: Run a metadata agent on its chassis's nodes
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      agent_daemon_set_chassis:
        type: dict
        description: The resolved OVNChassis. By default what the Chassis step found.
      agent_daemon_set_config_map:
        type: str
        description: The rendered ConfigMap. By default the one that the Config step made.
      agent_daemon_set_digests:
        type: dict
        description: The digests that roll the pods, by name. By default those of the Secrets step.
      agent_daemon_set_escaped:
        description: The passwords that pods read from their escaped copy.
        type: list
        elements: str
      agent_chassis_result:
        type: dict
        description: What an earlier step registers, in the role agent_chassis.
      agent_config_result:
        type: dict
        description: What an earlier step registers, in the role agent_config.
      agent_secrets_result:
        type: dict
        description: What an earlier step registers, in the role agent_secrets.
      agent_secrets_transport:
        type: dict
        description: What an earlier step registers, in the role agent_secrets.
