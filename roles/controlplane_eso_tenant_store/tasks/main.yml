---
# A tenant store cannot describe its own bootstrap, so it copies the shared one. The later steps use the answers too.
- name: Read where OpenBao is
  smalt.openstack.read:
    kind: "{{ smalt_plane.store.kind if smalt_plane.store_overridden else 'ClusterSecretStore' }}"
    name: "{{ smalt_plane.store.name if smalt_plane.store_overridden else 'openbao-cluster-store' }}"
    cluster: ""
    query:
      server: spec.provider.vault.server
      auth_mount: spec.provider.vault.auth.kubernetes.mountPath
    on_error:
      reason: ProvisioningError
  register: controlplane_eso_tenant_store_result

- name: Report that the ControlPlane names its own store
  when: smalt_plane.store_overridden
  smalt.openstack.condition:
    type: ESOTenantStoreReady
    reason: StoreRefOverridden
    msg: spec.secretStoreRef selects {{ smalt_plane.store.kind }} "{{ smalt_plane.store.name }}", so no tenant store is provisioned
    then: end_step

- name: Apply a store, with its ServiceAccount and client certificate, in each namespace
  smalt.openstack.tenant_stores:
    present: "{{ smalt_plane.store_places }}"
    connection: "{{ controlplane_eso_tenant_store_result.answers }}"
  register: __controlplane_eso_tenant_store_stores

- name: Wait until all are ready
  smalt.openstack.condition:
    type: ESOTenantStoreReady
    unless:
      - applies: "{{ __controlplane_eso_tenant_store_stores.failures != [] }}"
        reason: ProvisioningError
        msg: "{{ __controlplane_eso_tenant_store_stores.failures | map(attribute='error') | join('; ') }}"
        then: fail
    holds: "{{ __controlplane_eso_tenant_store_stores.pending == [] }}"
    reason: ESOTenantStoreReady
    msg: SecretStore "{{ smalt_plane.store.name }}" is ready in every namespace of this ControlPlane
    otherwise: "{{ __controlplane_eso_tenant_store_wait if __controlplane_eso_tenant_store_stores.pending else none }}"
