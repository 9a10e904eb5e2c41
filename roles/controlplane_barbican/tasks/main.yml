---
- name: If no Barbican is declared, preserve or remove it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_undeclared, public: false}
  vars:
    controlplane_undeclared_service: barbican
    controlplane_undeclared_before:
      - {kind: BarbicanSecretStore}
    controlplane_undeclared_after:
      - {kind: KeystoneService, name: "{{ smalt_cr.name }}-barbican"}
    controlplane_undeclared_note: "{{ '' if __controlplane_barbican_may_delete_data else __controlplane_barbican_data_preserved }}"
    controlplane_undeclared_then: "{{ 'proceed' if __controlplane_barbican_may_delete_data else 'end_step' }}"

- name: Remove its dedicated OpenBao too
  when: not smalt_plane.services.barbican.declared
  ansible.builtin.include_role: {name: smalt.openstack.controlplane_openbao, tasks_from: remove}

- name: Wait for Keystone
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_gate, public: false}
  vars: {controlplane_gate_steps: [Keystone]}

- name: Register Barbican in Keystone and wait for its account
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration, public: false}
  vars:
    controlplane_registration_service: barbican
    controlplane_registration_type: key-manager

- name: Deliver its database login
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_db_credential, public: false}
  vars: {controlplane_db_credential_service: barbican}

- name: Run a dedicated OpenBao and wait for it
  when: __controlplane_barbican_dedicated
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_openbao, public: false}

- name: Read the secret store
  smalt.openstack.read:
    cluster: ""
    kind: BarbicanSecretStore
    namespace: "{{ smalt_plane.services.barbican.namespace }}"
    name: "{{ smalt_plane.services.barbican.child }}-store"
    query:
      frozen: "[spec.barbicanRef.name, spec.type, spec.openBao.instanceRef != null, spec.openBao.kvMountpoint]"
    on_error:
      reason: BarbicanSecretStoreError
  register: __controlplane_barbican_live_store

- name: Recreate it to change a field that its CRD freezes
  when:
    - __controlplane_barbican_live_store.owned
    - >-
      __controlplane_barbican_live_store.answers.frozen != __controlplane_barbican_frozen
      or 'deletionTimestamp' in __controlplane_barbican_live_store.object.metadata
  ansible.builtin.include_tasks: recreate_store.yml

- name: Apply the secret store, and delete any other
  smalt.openstack.satellites:
    cluster: ""
    kind: BarbicanSecretStore
    namespace: "{{ smalt_plane.services.barbican.namespace }}"
    prefix: "{{ smalt_plane.services.barbican.child }}-"
    entries:
      - name: store
        spec: "{{ __controlplane_barbican_store }}"
    on_error:
      reason: BarbicanSecretStoreError
      rejected_reason: BarbicanSecretStoreProjectionRejected

- name: Apply the Barbican and wait for it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_child, public: false}
  vars: {controlplane_child_service: barbican}

- name: Report that Barbican is ready, once its registration is
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_service_ready, public: false}
  vars: {controlplane_service_ready_service: barbican}
