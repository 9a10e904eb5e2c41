---
- name: If no Neutron is declared, preserve or remove it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_undeclared, public: false}
  vars:
    controlplane_undeclared_service: neutron
    controlplane_undeclared_after:
      - {kind: Secret, name: "{{ smalt_cr.name }}-neutron-messaging"}
      - {kind: Secret, name: "{{ smalt_cr.name }}-neutron-messaging-ca"}
      - {kind: KeystoneService, name: "{{ smalt_cr.name }}-neutron"}
      - {kind: KeystoneService, name: "{{ smalt_cr.name }}-neutron-nova"}

- name: Wait for Keystone and OVN
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_gate, public: false}
  vars: {controlplane_gate_steps: [Keystone, OVN]}

- name: Deliver the message bus
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_bus, public: false}
  vars: {controlplane_bus_service: neutron}

- name: Register Neutron in Keystone and wait for its account
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration, public: false}
  vars:
    controlplane_registration_service: neutron
    controlplane_registration_type: network

# Nova looks up the instance of a port with the caller's own roles.
- name: Register the account with which it notifies Nova
  when: __controlplane_neutron_notifies
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration, public: false}
  vars:
    controlplane_registration_service: neutron
    controlplane_registration_name: neutron-nova
    controlplane_registration_project: {name: service-neutron}
    controlplane_registration_roles: [service, admin]

- name: Deliver its database login
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_db_credential, public: false}
  vars: {controlplane_db_credential_service: neutron}

- name: Apply the Neutron and wait for it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_child, public: false}
  vars:
    controlplane_child_service: neutron
    controlplane_child_fields: "{{ __controlplane_neutron_fields }}"

- name: Remove the bus's CA once it is no longer used
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_bus, tasks_from: release, public: false}
  vars: {controlplane_bus_service: neutron}

- name: Remove the account for Nova once the Neutron has rolled out without it
  when:
    - controlplane_child_result.objects | rejectattr('spec.nova', 'defined') is any
    - controlplane_child_result.objects is smalt.openstack.done
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration, tasks_from: remove, public: false}
  vars:
    controlplane_registration_service: neutron
    controlplane_registration_name: neutron-nova

- name: Report that Neutron is ready, once its registration is
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_service_ready, public: false}
  vars: {controlplane_service_ready_service: neutron}
