---
- name: If no Nova is declared, preserve or remove it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_undeclared, public: false}
  vars:
    controlplane_undeclared_service: nova
    controlplane_undeclared_after:
      - {kind: ExternalSecret, name: "{{ smalt_cr.name }}-nova-metadata-secret"}
      - {kind: Password, name: "{{ smalt_cr.name }}-nova-metadata-secret"}
      - {kind: Secret, name: "{{ smalt_cr.name }}-nova-messaging"}
      - {kind: Secret, name: "{{ smalt_cr.name }}-nova-messaging-ca"}
      - {kind: Secret, name: "{{ smalt_cr.name }}-nova-remote-messaging"}
      - {kind: KeystoneService, name: "{{ smalt_cr.name }}-nova-hypervisor-operator"}
      - {kind: Secret, name: "{{ smalt_cr.name }}-nova-hypervisor-operator-auth"}
      - {kind: KeystoneService, name: "{{ smalt_cr.name }}-nova"}

- name: Wait for Keystone and Placement
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_gate, public: false}
  vars: {controlplane_gate_steps: [Keystone, Placement]}

- name: Deliver the message bus
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_bus, public: false}
  vars: {controlplane_bus_service: nova}

- name: Deliver the bus's URL for compute nodes outside the cluster
  when: "'remoteCompute' in __controlplane_nova_block"
  smalt.openstack.bus_delivery:
    cluster: "{{ __controlplane_nova_cluster }}"
    namespace: "{{ __controlplane_nova_namespace }}"
    name: "{{ __controlplane_nova_name }}-remote-messaging"
    messaging:
      secretRef: "{{ __controlplane_nova_block.remoteCompute.transportURLSecretRef }}"
    waiting:
      reason: WaitingForRemoteMessaging
      prefix: services.nova.remoteCompute.transportURLSecretRef
    on_error:
      reason: NovaRemoteMessagingError

# As admin it may work on users' volumes where it has no token of theirs.
- name: Register Nova in Keystone and wait for its account
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration, public: false}
  vars:
    controlplane_registration_service: nova
    controlplane_registration_type: compute
    controlplane_registration_roles: [service, admin]

- name: Deliver the login for its API schema
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_db_credential, public: false}
  vars:
    controlplane_db_credential_service: nova
    controlplane_db_credential_index: 0

- name: Deliver the login for its cell schema
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_db_credential, public: false}
  vars:
    controlplane_db_credential_service: nova
    controlplane_db_credential_index: 1

- name: Generate the secret that it shares with the metadata agents
  when: __controlplane_nova_generates_secret
  ansible.builtin.import_tasks: metadata_secret.yml

- name: Apply the Nova and wait for it
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_child, public: false}
  vars:
    controlplane_child_service: nova
    controlplane_child_fields: "{{ __controlplane_nova_fields }}"

- name: Remove the bus's CA once it is no longer used
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_bus, tasks_from: release, public: false}
  vars: {controlplane_bus_service: nova}

# Until its operator has seen the new spec, Nova still reads these.
- name: Remove what the Nova no longer names
  when: controlplane_child_result.objects is smalt.openstack.done
  block:
    - name: Delete the bus's URL for outside nodes
      when: "'remoteCompute' not in __controlplane_nova_block"
      smalt.openstack.delete:
        cluster: "{{ __controlplane_nova_cluster }}"
        namespace: "{{ __controlplane_nova_namespace }}"
        kinds: [Secret]
        names: ["{{ __controlplane_nova_name }}-remote-messaging"]
        on_error:
          reason: NovaRemoteMessagingError

    - name: Delete the generated metadata secret
      when: not __controlplane_nova_generates_secret
      smalt.openstack.delete:
        cluster: "{{ __controlplane_nova_cluster }}"
        namespace: "{{ __controlplane_nova_namespace }}"
        kinds: [ExternalSecret, Password]
        names: ["{{ __controlplane_nova_generated_secret }}"]
        unreadable_is_absent: [Password]
        on_error:
          reason: NovaMetadataSecretError

- name: Find the clusters of its compute pools
  smalt.openstack.read:
    cluster: ""
    kind: NovaCompute
    namespace: "{{ __controlplane_nova_namespace }}"
    only: [spec.novaRef.name, spec.targetClusterRef.name]
    query:
      clusters: >-
        [?spec.novaRef.name == '{{ __controlplane_nova_name }}' && !(metadata.deletionTimestamp)]
        | map(&spec.targetClusterRef.name || '', @)
    on_error:
      reason: NovaComputeConfigError
  register: __controlplane_nova_pools

- name: Copy the compute configuration to them
  when: __controlplane_nova_compute_clusters != []
  smalt.openstack.secret_copies:
    cluster: "{{ __controlplane_nova_cluster }}"
    source:
      namespace: "{{ __controlplane_nova_namespace }}"
      name: "{{ __controlplane_nova_name }}{{ '-remote' if 'remoteCompute' in __controlplane_nova_block else '' }}-compute-config"
      published_by: "{{ controlplane_child_result.objects[0] }}"
      reason: WaitingForComputeConfig
      msg: Nova has not published the configuration for its compute clusters
    clusters: "{{ __controlplane_nova_compute_clusters }}"
    namespace: "{{ __controlplane_nova_namespace }}"
    name: "{{ __controlplane_nova_name }}-compute-config"
    labels: "{{ __controlplane_nova_mirror_label }}"
    on_error:
      reason: NovaComputeConfigError

- name: Give the hypervisor operator its account, or take it away
  ansible.builtin.import_tasks: hypervisor_operator.yml

- name: Give the metadata agents on target clusters the shared secret
  when: smalt_plane.services.neutron.declared
  ansible.builtin.import_tasks: metadata_agents.yml

- name: Report that Nova is ready, once its registration is
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_service_ready, public: false}
  vars: {controlplane_service_ready_service: nova}
