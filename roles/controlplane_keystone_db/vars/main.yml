---
__controlplane_keystone_db_login: "{{ smalt_plane.services.keystone.db_credentials[0] }}"
__controlplane_keystone_db_subject: >-
  ExternalSecret {{ __controlplane_keystone_db_login.namespace }}/{{ __controlplane_keystone_db_login.secret }}

__controlplane_keystone_db_advice:
  dynamic: it reads {{ __controlplane_keystone_db_login.engine_path }}, which `smalt bootstrap -f FILE` creates in OpenBao
  static: >-
    it reads username and password from OpenBao at {{ __controlplane_keystone_db_login.static_path }},
    which `smalt bootstrap -f FILE` creates
