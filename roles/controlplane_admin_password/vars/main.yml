---
__controlplane_admin_password_subject: ExternalSecret {{ smalt_plane.admin_password.namespace }}/{{ smalt_plane.admin_password.name }}
__controlplane_admin_password_external_secret: >-
  {{ smalt_plane.admin_password.namespace | smalt.openstack.kv_external_secret(
       smalt_plane.admin_password.name, smalt_plane.store, smalt_plane.admin_password.path, ['password']) }}
