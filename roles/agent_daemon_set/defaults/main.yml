---
agent_daemon_set_chassis: "{{ agent_chassis_result }}"
agent_daemon_set_config_map: "{{ agent_config_result.name }}"
agent_daemon_set_digests: "{{ agent_secrets_result.digests | combine({'transport-url': agent_secrets_transport.digest | default('')}) }}"
agent_daemon_set_escaped: "{{ agent_secrets_result.escaped | default([]) }}"
