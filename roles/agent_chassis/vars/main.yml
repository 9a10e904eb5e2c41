---
__agent_chassis_title: OVNChassis {{ agent_chassis_result.name }}
__agent_chassis_central: "{{ agent_chassis_result.central }}"
