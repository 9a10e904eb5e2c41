---
- name: Report that the ControlPlane names its own store
  when: smalt_plane.store_overridden
  smalt.openstack.condition:
    type: RegistrationTenantStoresReady
    reason: StoreRefOverridden
    msg: spec.secretStoreRef selects {{ smalt_plane.store.kind }} "{{ smalt_plane.store.name }}", which registrations use too
    then: end_step

- name: Find the namespaces that need a store, and those that no longer do
  smalt.openstack.registration_namespaces:
    cluster: ""
    allowed: "{{ smalt_cr.spec.korc.serviceRegistrations.allowedNamespaces | default([]) }}"
    occupied: "{{ smalt_plane.store_places | rejectattr('cluster') | map(attribute='namespace') | list }}"
    on_error:
      reason: ProvisioningError
  register: __controlplane_registration_stores_places

- name: Apply or remove their stores
  smalt.openstack.tenant_stores:
    present: "{{ __controlplane_registration_stores_places.present }}"
    absent: "{{ __controlplane_registration_stores_places.absent }}"
    connection: "{{ controlplane_eso_tenant_store_result.answers }}"
  register: __controlplane_registration_stores_stores

# A failure is a wait: its cause is in a tenant's namespace, and must not put the whole plane into backoff.
- name: Wait until all are ready
  smalt.openstack.condition:
    type: RegistrationTenantStoresReady
    unless:
      - applies: "{{ __controlplane_registration_stores_failures != [] }}"
        reason: ProvisioningError
        msg: >-
          The tenant store failed in {{ __controlplane_registration_stores_failures | map(attribute='namespace') | join(', ') }}:
          {{ __controlplane_registration_stores_failures | map(attribute='error') | join('; ') }}
        requeue: 10
      - applies: "{{ __controlplane_registration_stores_stores.pending != [] }}"
        reason: SecretStoreNotReady
        msg: >-
          SecretStore "{{ smalt_plane.store.name }}" is not ready in
          {{ __controlplane_registration_stores_stores.pending | map(attribute='namespace') | join(', ') }}:
          {{ __controlplane_registration_stores_stores.pending | map(attribute='lack') | first | default('') }}
        requeue: 10
      - applies: "{{ __controlplane_registration_stores_places.present == [] }}"
        status: true
        reason: NoRegistrationNamespaces
        msg: No allowed namespace holds a KeystoneService
    reason: RegistrationTenantStoresReady
    msg: "Registering namespaces with a ready tenant store: {{ __controlplane_registration_stores_places.present | length }}"
