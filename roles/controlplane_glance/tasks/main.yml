---
- name: If no Glance is declared, preserve or remove it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_undeclared, public: false}
  vars:
    controlplane_undeclared_service: glance
    controlplane_undeclared_after:
      - {kind: GlanceBackend}
      - {kind: KeystoneService, name: "{{ smalt_cr.name }}-glance"}

- name: Wait for Keystone
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_gate, public: false}
  vars: {controlplane_gate_steps: [Keystone]}

- name: Register Glance in Keystone and wait for its account
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration, public: false}
  vars:
    controlplane_registration_service: glance
    controlplane_registration_type: image

- name: Deliver its database login
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_db_credential, public: false}
  vars: {controlplane_db_credential_service: glance}

- name: Apply a GlanceBackend for each entry, and delete the others
  smalt.openstack.satellites:
    cluster: ""
    kind: GlanceBackend
    namespace: "{{ smalt_plane.services.glance.namespace }}"
    prefix: "{{ smalt_plane.services.glance.child }}-"
    entries: "{{ smalt_plane.services.glance.block.backends | smalt.openstack.glance_backends(smalt_plane.services.glance.child) }}"
    on_error:
      reason: GlanceBackendError
      rejected_reason: GlanceBackendProjectionRejected

- name: Apply the Glance and wait for it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_child, public: false}
  vars:
    controlplane_child_service: glance
    controlplane_child_fields:
      importFiltering: "{{ smalt_plane.services.glance.block.importFiltering | default(none) }}"
      staging: "{{ smalt_plane.services.glance.block.staging | default(none) }}"
      imageCache: "{{ smalt_plane.services.glance.block.imageCache | default(none) }}"
      importPlugins: "{{ smalt_plane.services.glance.block.importPlugins | default(none) }}"

- name: Report that Glance is ready, once its registration is
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_service_ready, public: false}
  vars: {controlplane_service_ready_service: glance}
