---
__controlplane_barbican_may_delete_data: >-
  {{ smalt_plane.services.barbican.may_delete
     and smalt_cr.metadata.get('annotations', {}).get('c5c3.io/allow-barbican-secret-store-data-deletion') == 'true' }}
__controlplane_barbican_data_preserved: >-
  ; a dedicated OpenBao, with all secrets in it, goes only if Barbican does and the ControlPlane is annotated
  c5c3.io/allow-barbican-secret-store-data-deletion="true"

__controlplane_barbican_dedicated: "{{ 'external' not in smalt_plane.services.barbican.block.secretStore }}"
__controlplane_barbican_external: "{{ smalt_plane.services.barbican.block.secretStore.external }}"

__controlplane_barbican_dedicated_openbao:
  instanceRef:
    name: "{{ smalt_plane.services.barbican.child }}-bao"
  kvMountpoint: barbican
__controlplane_barbican_external_openbao:
  server:
    url: "{{ __controlplane_barbican_external.url }}"
    credentialsSecretRef: "{{ __controlplane_barbican_external.credentialsSecretRef }}"
    caBundleSecretRef: "{{ __controlplane_barbican_external.caBundleSecretRef | default(none) }}"
  kvMountpoint: "{{ __controlplane_barbican_external.kvMountpoint }}"
  namespace: "{{ __controlplane_barbican_external.namespace | default(none) or none }}"

__controlplane_barbican_store:
  barbicanRef:
    name: "{{ smalt_plane.services.barbican.child }}"
  type: OpenBao
  isDefault: true
  openBao: >-
    {{ __controlplane_barbican_dedicated_openbao if __controlplane_barbican_dedicated else __controlplane_barbican_external_openbao }}

__controlplane_barbican_frozen:
  - "{{ __controlplane_barbican_store.barbicanRef.name }}"
  - "{{ __controlplane_barbican_store.type }}"
  - "{{ __controlplane_barbican_dedicated }}"
  - "{{ __controlplane_barbican_store.openBao.kvMountpoint }}"
