---
agent_config_chassis: "{{ agent_chassis_result }}"
