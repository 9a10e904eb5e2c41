---
__controlplane_eso_tenant_store_wait:
  reason: SecretStoreNotReady
  msg: >-
    SecretStore "{{ smalt_plane.store.name }}" in namespace "{{ __controlplane_eso_tenant_store_stores.pending[0].namespace }}"
    on {{ __controlplane_eso_tenant_store_stores.pending[0].cluster | smalt.openstack.cluster_title }} is not ready:
    {{ __controlplane_eso_tenant_store_stores.pending[0].lack }}
  requeue: 10
