---
- name: Reconcile a ControlPlane
  hosts: "{{ 'smalt_sites' if 'smalt_sites' in groups else 'localhost' }}"
  serial: "{{ smalt_serial | default(0) }}"
  gather_facts: false
  vars: {smalt_kind: ControlPlane, ansible_connection: local, ansible_python_interpreter: "{{ ansible_playbook_python }}"}
  tasks:
    - name: Read, default and validate the ControlPlane
      smalt.openstack.begin:
        kind: ControlPlane
      register: smalt_cr
      tags: [always]

    - name: Run the steps until one waits or fails
      when: ansible_facts.smalt_stopped not in ['pass', smalt_step | default('pass')] or smalt_despite_stop is defined
      block:
        - name: Deletion
          when: smalt_cr.deleting
          ansible.builtin.import_tasks: tasks/deletion.yml
          vars: {smalt_step: Deletion, smalt_condition: NamespacesReady, smalt_role: smalt.openstack.controlplane_deletion}
          tags: [always]
        - name: DuplicateGuard
          ansible.builtin.import_tasks: &step "{{ lookup('smalt.openstack.site_tasks', 'step') }}"
          vars: {smalt_step: DuplicateGuard, smalt_condition: Ready, smalt_role: smalt.openstack.controlplane_guard}
          tags: [always]
        - name: Finalizer
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Finalizer, smalt_condition: Ready, smalt_role: smalt.openstack.controlplane_finalizer}
          tags: [always]
        - name: Sizing
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Sizing, smalt_condition: SizingReady, smalt_role: smalt.openstack.controlplane_sizing}
          tags: [always, sizing]
        - name: Work out every child's name, place and shared fields
          smalt.openstack.plane_layout:
            profile: "{{ controlplane_sizing_result.object | default(none) }}"
          register: smalt_plane
          vars: {smalt_step: Sizing, smalt_condition: SizingReady}
          tags: [always, sizing]
        - name: Namespaces
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Namespaces, smalt_condition: NamespacesReady, smalt_role: smalt.openstack.controlplane_namespaces}
          tags: [always, namespaces]
        - name: Infrastructure
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Infrastructure, smalt_condition: InfrastructureReady, smalt_role: smalt.openstack.controlplane_infrastructure}
          tags: [always, infrastructure]
        - name: ESOTenantStore
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: ESOTenantStore, smalt_condition: ESOTenantStoreReady, smalt_role: smalt.openstack.controlplane_eso_tenant_store}
          tags: [always, eso_tenant_store]
        - name: DBCredentials
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: DBCredentials, smalt_condition: DBCredentialsReady, smalt_role: smalt.openstack.controlplane_keystone_db}
          tags: [always, db_credentials]
        - name: AdminPassword
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: AdminPassword, smalt_condition: AdminPasswordReady, smalt_role: smalt.openstack.controlplane_admin_password}
          tags: [always, admin_password]
        - name: Upgrade
          when: smalt_plane.upgrade.is_under_way
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Upgrade, smalt_grouped: true, smalt_role: smalt.openstack.controlplane_upgrade}
          tags: [always]
        - name: Keystone
          ansible.builtin.import_tasks: *step
          vars: {smalt_step: Keystone, smalt_condition: KeystoneReady, smalt_role: smalt.openstack.controlplane_keystone}
          tags: [always, keystone]

        - name: Run each of these whatever the others do
          vars: {smalt_grouped: true}
          block:
            - name: Horizon
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: Horizon, smalt_condition: HorizonReady, smalt_role: smalt.openstack.controlplane_horizon}
              tags: [horizon]

            - name: KORC
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: KORC, smalt_condition: KORCReady, smalt_role: smalt.openstack.controlplane_korc}
              tags: [always, korc]

            - name: AdminCredential
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: AdminCredential, smalt_condition: AdminCredentialReady, smalt_role: smalt.openstack.controlplane_admin_credential}
              tags: [always, admin_credential]

            - name: Catalog
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: Catalog, smalt_condition: CatalogReady, smalt_role: smalt.openstack.controlplane_catalog}
              tags: [catalog]

            - name: Glance
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: Glance, smalt_condition: GlanceReady, smalt_role: smalt.openstack.controlplane_glance}
              tags: [glance]
            - name: Placement
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: Placement, smalt_condition: PlacementReady, smalt_role: smalt.openstack.controlplane_placement}
              tags: [placement, nova]
            - name: Barbican
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: Barbican, smalt_condition: BarbicanReady, smalt_role: smalt.openstack.controlplane_barbican}
              tags: [barbican]
            - name: OVN
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: OVN, smalt_condition: OVNReady, smalt_role: smalt.openstack.controlplane_ovn}
              tags: [ovn, neutron]
            - name: Neutron
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: Neutron, smalt_condition: NeutronReady, smalt_role: smalt.openstack.controlplane_neutron}
              tags: [neutron]
            - name: Cinder
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: Cinder, smalt_condition: CinderReady, smalt_role: smalt.openstack.controlplane_cinder}
              tags: [cinder]
            - name: Nova
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: Nova, smalt_condition: NovaReady, smalt_role: smalt.openstack.controlplane_nova}
              tags: [nova]
            - name: ServiceAccounts
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: ServiceAccounts, smalt_condition: ServiceAccountsReady, smalt_role: smalt.openstack.controlplane_service_accounts}
              tags: [service_accounts]
            - name: RegistrationTenantStores
              ansible.builtin.import_tasks: *step
              vars:
                smalt_step: RegistrationTenantStores
                smalt_condition: RegistrationTenantStoresReady
                smalt_role: smalt.openstack.controlplane_registration_stores
              tags: [registration_tenant_stores]
            - name: NamespaceAssignments
              ansible.builtin.import_tasks: *step
              vars: {smalt_step: NamespaceAssignments, smalt_condition: NamespaceAssignmentsReady, smalt_role: smalt.openstack.controlplane_assignments}
              tags: [namespace_assignments]

        - name: UpgradeVerification
          when: smalt_plane.upgrade.is_verified
          vars: {smalt_step: UpgradeVerification}
          tags: [always]
          block:
            - name: Run the site's hook after an upgrade
              ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'hook') }}"
              vars: {smalt_hook: after_upgrade, smalt_condition: UpgradeHooksDone, smalt_occasion: "{{ smalt_cr.spec.openStackRelease }}"}

        - name: Keep the services' schemas and Keystone's keys safe from a deletion
          smalt.openstack.plane_data:
          vars: {smalt_despite_stop: true}
          tags: [always]

        - &report
          name: Report the services and an upgrade
          smalt.openstack.plane_status:
            upgrade: "{{ smalt_plane.upgrade | default(none) }}"
          vars: {smalt_despite_stop: true}
          tags: [always]

        - name: Run the site's hooks for Ready
          ansible.builtin.import_tasks: "{{ lookup('smalt.openstack.site_tasks', 'ready') }}"
          tags: [always]
      rescue:
        - name: Record an error that no module expected
          tags: [always]
          smalt.openstack.status:
            then: fail
            msg: "{{ ansible_failed_result.msg }}"
        - *report

    - name: Write the status
      tags: [always]
      smalt.openstack.finish:
