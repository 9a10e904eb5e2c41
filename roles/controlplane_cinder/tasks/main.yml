---
- name: If no Cinder is declared, preserve or remove it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_undeclared, public: false}
  vars:
    controlplane_undeclared_service: cinder
    controlplane_undeclared_after:
      - {kind: Secret, name: "{{ smalt_cr.name }}-cinder-messaging"}
      - {kind: Secret, name: "{{ smalt_cr.name }}-cinder-messaging-ca"}
      - {kind: CinderBackend}
      - {kind: CinderBackupBackend}
      - {kind: KeystoneService, name: "{{ smalt_cr.name }}-cinder"}

- name: Wait for Keystone
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_gate, public: false}
  vars: {controlplane_gate_steps: [Keystone]}

- name: Deliver the message bus
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_bus, public: false}
  vars: {controlplane_bus_service: cinder}

# As admin it may delete the key of an encrypted volume when the volume's owner cannot.
- name: Register Cinder in Keystone and wait for its account
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration, public: false}
  vars:
    controlplane_registration_service: cinder
    controlplane_registration_type: block-storage
    controlplane_registration_roles: [service, admin]

- name: Deliver its database login
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_db_credential, public: false}
  vars: {controlplane_db_credential_service: cinder}

- name: Apply a CinderBackend for each entry, and delete the others
  smalt.openstack.satellites:
    cluster: ""
    kind: CinderBackend
    namespace: "{{ smalt_plane.services.cinder.namespace }}"
    entries: "{{ __controlplane_cinder_block.backends | smalt.openstack.cinder_backends(smalt_plane.services.cinder.child) }}"
    on_error: &on_error
      reason: CinderBackendError
      rejected_reason: CinderBackendProjectionRejected

# A Cinder takes one backup backend, and its webhook refuses a second.
- name: Delete any other CinderBackupBackend, and apply the declared one
  smalt.openstack.satellites:
    cluster: ""
    kind: CinderBackupBackend
    namespace: "{{ smalt_plane.services.cinder.namespace }}"
    entries: "{{ __controlplane_cinder_backups | smalt.openstack.cinder_backends(smalt_plane.services.cinder.child) }}"
    prune_first: true
    on_error: *on_error

- name: Apply the Cinder and wait for it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_child, public: false}
  vars:
    controlplane_child_service: cinder
    controlplane_child_fields: "{{ __controlplane_cinder_fields }}"

- name: Remove the bus's CA once it is no longer used
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_bus, tasks_from: release, public: false}
  vars: {controlplane_bus_service: cinder}

- name: Report that Cinder is ready, once its registration is
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_service_ready, public: false}
  vars: {controlplane_service_ready_service: cinder}
