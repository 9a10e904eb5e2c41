---
- name: If no Placement is declared, preserve or remove it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_undeclared, public: false}
  vars:
    controlplane_undeclared_service: placement
    controlplane_undeclared_after:
      - {kind: KeystoneService, name: "{{ smalt_cr.name }}-placement"}

- name: Wait for Keystone
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_gate, public: false}
  vars: {controlplane_gate_steps: [Keystone]}

- name: Register Placement in Keystone and wait for its account
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration, public: false}
  vars:
    controlplane_registration_service: placement
    controlplane_registration_type: placement

- name: Deliver its database login
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_db_credential, public: false}
  vars: {controlplane_db_credential_service: placement}

- name: Apply the Placement and wait for it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_child, public: false}
  vars: {controlplane_child_service: placement}

- name: Report that Placement is ready, once its registration is
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_service_ready, public: false}
  vars: {controlplane_service_ready_service: placement}
