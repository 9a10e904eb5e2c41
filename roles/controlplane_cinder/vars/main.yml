---
__controlplane_cinder_block: "{{ smalt_plane.services.cinder.block }}"
__controlplane_cinder_backups: "{{ [__controlplane_cinder_block.backupBackend] if 'backupBackend' in __controlplane_cinder_block else [] }}"
__controlplane_cinder_account: "{{ controlplane_registration_result.object.status.account | default({}) }}"
__controlplane_cinder_tenant:
  projectID: "{{ __controlplane_cinder_account.projectID | default('') }}"
  userID: "{{ __controlplane_cinder_account.userID | default('') }}"
__controlplane_cinder_key_manager:
  type: Barbican
  barbican:
    endpoint: "{{ smalt_plane.services.barbican.internal_url }}"

__controlplane_cinder_fields:
  glanceEndpoint: "{{ smalt_plane.services.glance.internal_url if smalt_plane.services.glance.declared else none }}"
  keyManager: "{{ __controlplane_cinder_key_manager if smalt_plane.services.barbican.declared else none }}"
  internalTenant: "{{ __controlplane_cinder_tenant if __controlplane_cinder_tenant.values() is all else none }}"
