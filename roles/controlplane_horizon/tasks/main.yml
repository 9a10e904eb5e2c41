---
- name: If no Horizon is declared, preserve or remove it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_undeclared, public: false}
  vars: {controlplane_undeclared_service: horizon}

- name: Wait for Keystone
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_gate, public: false}
  vars: {controlplane_gate_steps: [Keystone]}

- name: Work out the login page from Keystone's identity backends
  smalt.openstack.horizon_login:
    cluster: ""
    keystone: "{{ smalt_plane.services.keystone }}"
    horizon: "{{ smalt_plane.services.horizon }}"
    on_error:
      reason: IdentityBackendsUnavailable
  register: __controlplane_horizon_login

- name: Apply the Horizon and wait for it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_child, public: false}
  vars:
    controlplane_child_service: horizon
    controlplane_child_fields: "{{ __controlplane_horizon_fields }}"

- name: Report that Horizon is ready
  smalt.openstack.condition:
    type: HorizonReady
    reason: HorizonReady
    msg: Horizon {{ smalt_plane.services.horizon.namespace }}/{{ smalt_plane.services.horizon.child }} is ready
