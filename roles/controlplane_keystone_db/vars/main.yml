---
__controlplane_keystone_db_login: "{{ smalt_plane.services.keystone.db_credentials[0] }}"
__controlplane_keystone_db_subject: >-
  ExternalSecret {{ __controlplane_keystone_db_login.namespace }}/{{ __controlplane_keystone_db_login.secret }}

__controlplane_keystone_db_advice:
  dynamic: >-
    it reads {{ __controlplane_keystone_db_login.engine_path }}, which exists once the namespace is onboarded
    to OpenBao's database engine (setup-database-tenant.sh)
  static: store username and password in OpenBao at {{ __controlplane_keystone_db_login.static_path }}
