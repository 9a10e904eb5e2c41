---
- name: Reconcile a ControlPlane
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Read, default and validate the ControlPlane
      smalt.openstack.begin:
        kind: ControlPlane
      register: smalt_cr

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')]
      block:
        - name: Deletion
          when: smalt_cr.deleting
          ansible.builtin.include_role: {name: smalt.openstack.controlplane_deletion, rolespec_validate: false}
          vars: {smalt_step: Deletion, smalt_condition: NamespacesReady}
        - name: DuplicateGuard
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_guard, rolespec_validate: false}
          vars: {smalt_step: DuplicateGuard, smalt_condition: Ready}
        - name: Finalizer
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_finalizer, rolespec_validate: false}
          vars: {smalt_step: Finalizer, smalt_condition: Ready}
        - name: Sizing
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_sizing, rolespec_validate: false}
          vars: {smalt_step: Sizing, smalt_condition: SizingReady}
        - name: Work out every child's name, place and shared fields
          smalt.openstack.plane_layout:
            profile: "{{ controlplane_sizing_result.object | default(none) }}"
          register: smalt_plane
          vars: {smalt_step: Sizing, smalt_condition: SizingReady}
        - name: Namespaces
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_namespaces, rolespec_validate: false}
          vars: {smalt_step: Namespaces, smalt_condition: NamespacesReady}
        - name: Infrastructure
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_infrastructure, rolespec_validate: false}
          vars: {smalt_step: Infrastructure, smalt_condition: InfrastructureReady}
        - name: ESOTenantStore
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_eso_tenant_store, rolespec_validate: false}
          vars: {smalt_step: ESOTenantStore, smalt_condition: ESOTenantStoreReady}
        - name: DBCredentials
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_keystone_db, rolespec_validate: false}
          vars: {smalt_step: DBCredentials, smalt_condition: DBCredentialsReady}
        - name: AdminPassword
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_admin_password, rolespec_validate: false}
          vars: {smalt_step: AdminPassword, smalt_condition: AdminPasswordReady}
        - name: Keystone
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_keystone, rolespec_validate: false}
          vars: {smalt_step: Keystone, smalt_condition: KeystoneReady}

        - name: Run each of these whatever the others do
          vars: {smalt_grouped: true}
          block:
            - name: Horizon
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_horizon, rolespec_validate: false, public: false}
              vars: {smalt_step: Horizon, smalt_condition: HorizonReady}

            - name: KORC
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_korc, rolespec_validate: false}
              vars: {smalt_step: KORC, smalt_condition: KORCReady}

            - name: AdminCredential
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_admin_credential, rolespec_validate: false}
              vars: {smalt_step: AdminCredential, smalt_condition: AdminCredentialReady}

            - name: Catalog
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_catalog, rolespec_validate: false}
              vars: {smalt_step: Catalog, smalt_condition: CatalogReady}

            - name: Glance
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_glance, rolespec_validate: false, public: false}
              vars: {smalt_step: Glance, smalt_condition: GlanceReady}
            - name: Placement
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_placement, rolespec_validate: false, public: false}
              vars: {smalt_step: Placement, smalt_condition: PlacementReady}
            - name: Barbican
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_barbican, rolespec_validate: false, public: false}
              vars: {smalt_step: Barbican, smalt_condition: BarbicanReady}
            - name: OVN
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_ovn, rolespec_validate: false, public: false}
              vars: {smalt_step: OVN, smalt_condition: OVNReady}
            - name: Neutron
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_neutron, rolespec_validate: false, public: false}
              vars: {smalt_step: Neutron, smalt_condition: NeutronReady}
            - name: Cinder
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_cinder, rolespec_validate: false, public: false}
              vars: {smalt_step: Cinder, smalt_condition: CinderReady}
            - name: Nova
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_nova, rolespec_validate: false, public: false}
              vars: {smalt_step: Nova, smalt_condition: NovaReady}
            - name: ServiceAccounts
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_service_accounts, rolespec_validate: false, public: false}
              vars: {smalt_step: ServiceAccounts, smalt_condition: ServiceAccountsReady}
            - name: RegistrationTenantStores
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration_stores, rolespec_validate: false, public: false}
              vars: {smalt_step: RegistrationTenantStores, smalt_condition: RegistrationTenantStoresReady}
            - name: NamespaceAssignments
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_assignments, rolespec_validate: false, public: false}
              vars: {smalt_step: NamespaceAssignments, smalt_condition: NamespaceAssignmentsReady}
      rescue:
        - name: Record an error that no module expected
          smalt.openstack.status:
            then: fail
            msg: "{{ ansible_failed_result.msg }}"

    - name: Write the status
      smalt.openstack.finish:
        fields:
          updatePhase: Idle
          services: "{{ smalt_cr.spec | smalt.openstack.service_statuses(ansible_facts.smalt_holds) }}"
        ready_when:
          - SizingReady
          - NamespacesReady
          - InfrastructureReady
          - ESOTenantStoreReady
          - DBCredentialsReady
          - AdminPasswordReady
          - KeystoneReady
          - HorizonReady
          - KORCReady
          - AdminCredentialReady
          - CatalogReady
          - GlanceReady
          - PlacementReady
          - BarbicanReady
          - OVNReady
          - NeutronReady
          - CinderReady
          - NovaReady
          - ServiceAccountsReady
          - RegistrationTenantStoresReady
          - NamespaceAssignmentsReady
