---
- name: Reconcile a ControlPlane
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Read, default and validate the ControlPlane
      smalt.openstack.begin:
        kind: ControlPlane
      register: smalt_cr
      tags: [always]

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')]
      block:
        - name: Deletion
          when: smalt_cr.deleting
          ansible.builtin.include_role: {name: smalt.openstack.controlplane_deletion, rolespec_validate: false}
          vars: {smalt_step: Deletion, smalt_condition: NamespacesReady}
          tags: [always]
        - name: DuplicateGuard
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_guard, rolespec_validate: false}
          vars: {smalt_step: DuplicateGuard, smalt_condition: Ready}
          tags: [always]
        - name: Finalizer
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_finalizer, rolespec_validate: false}
          vars: {smalt_step: Finalizer, smalt_condition: Ready}
          tags: [always]
        - name: Sizing
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_sizing, rolespec_validate: false}
          vars: {smalt_step: Sizing, smalt_condition: SizingReady}
          tags: [always, sizing]
        - name: Work out every child's name, place and shared fields
          smalt.openstack.plane_layout:
            profile: "{{ controlplane_sizing_result.object | default(none) }}"
          register: smalt_plane
          vars: {smalt_step: Sizing, smalt_condition: SizingReady}
          tags: [always, sizing]
        - name: Namespaces
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_namespaces, rolespec_validate: false}
          vars: {smalt_step: Namespaces, smalt_condition: NamespacesReady}
          tags: [always, namespaces]
        - name: Infrastructure
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_infrastructure, rolespec_validate: false}
          vars: {smalt_step: Infrastructure, smalt_condition: InfrastructureReady}
          tags: [always, infrastructure]
        - name: ESOTenantStore
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_eso_tenant_store, rolespec_validate: false}
          vars: {smalt_step: ESOTenantStore, smalt_condition: ESOTenantStoreReady}
          tags: [always, eso_tenant_store]
        - name: DBCredentials
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_keystone_db, rolespec_validate: false}
          vars: {smalt_step: DBCredentials, smalt_condition: DBCredentialsReady}
          tags: [always, db_credentials]
        - name: AdminPassword
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_admin_password, rolespec_validate: false}
          vars: {smalt_step: AdminPassword, smalt_condition: AdminPasswordReady}
          tags: [always, admin_password]
        - name: Keystone
          ansible.builtin.import_role: {name: smalt.openstack.controlplane_keystone, rolespec_validate: false}
          vars: {smalt_step: Keystone, smalt_condition: KeystoneReady}
          tags: [always, keystone]

        - name: Run each of these whatever the others do
          vars: {smalt_grouped: true}
          block:
            - name: Horizon
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_horizon, rolespec_validate: false, public: false}
              vars: {smalt_step: Horizon, smalt_condition: HorizonReady}
              tags: [horizon]

            - name: KORC
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_korc, rolespec_validate: false}
              vars: {smalt_step: KORC, smalt_condition: KORCReady}
              tags: [always, korc]

            - name: AdminCredential
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_admin_credential, rolespec_validate: false}
              vars: {smalt_step: AdminCredential, smalt_condition: AdminCredentialReady}
              tags: [always, admin_credential]

            - name: Catalog
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_catalog, rolespec_validate: false}
              vars: {smalt_step: Catalog, smalt_condition: CatalogReady}
              tags: [catalog]

            - name: Glance
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_glance, rolespec_validate: false, public: false}
              vars: {smalt_step: Glance, smalt_condition: GlanceReady}
              tags: [glance]
            - name: Placement
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_placement, rolespec_validate: false, public: false}
              vars: {smalt_step: Placement, smalt_condition: PlacementReady}
              tags: [placement, nova]
            - name: Barbican
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_barbican, rolespec_validate: false, public: false}
              vars: {smalt_step: Barbican, smalt_condition: BarbicanReady}
              tags: [barbican]
            - name: OVN
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_ovn, rolespec_validate: false, public: false}
              vars: {smalt_step: OVN, smalt_condition: OVNReady}
              tags: [ovn, neutron]
            - name: Neutron
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_neutron, rolespec_validate: false, public: false}
              vars: {smalt_step: Neutron, smalt_condition: NeutronReady}
              tags: [neutron]
            - name: Cinder
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_cinder, rolespec_validate: false, public: false}
              vars: {smalt_step: Cinder, smalt_condition: CinderReady}
              tags: [cinder]
            - name: Nova
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_nova, rolespec_validate: false, public: false}
              vars: {smalt_step: Nova, smalt_condition: NovaReady}
              tags: [nova]
            - name: ServiceAccounts
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_service_accounts, rolespec_validate: false, public: false}
              vars: {smalt_step: ServiceAccounts, smalt_condition: ServiceAccountsReady}
              tags: [service_accounts]
            - name: RegistrationTenantStores
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_registration_stores, rolespec_validate: false, public: false}
              vars: {smalt_step: RegistrationTenantStores, smalt_condition: RegistrationTenantStoresReady}
              tags: [registration_tenant_stores]
            - name: NamespaceAssignments
              ansible.builtin.import_role: {name: smalt.openstack.controlplane_assignments, rolespec_validate: false, public: false}
              vars: {smalt_step: NamespaceAssignments, smalt_condition: NamespaceAssignmentsReady}
              tags: [namespace_assignments]
      rescue:
        - name: Record an error that no module expected
          tags: [always]
          smalt.openstack.status:
            then: fail
            msg: "{{ ansible_failed_result.msg }}"

    - name: Write the status
      tags: [always]
      smalt.openstack.finish:
        fields:
          updatePhase: Idle
          services: "{{ smalt_cr.spec | smalt.openstack.service_statuses(ansible_facts.smalt_holds) }}"
