---
__controlplane_db_credential_service: "{{ smalt_plane.services[controlplane_db_credential_service] }}"
__controlplane_db_credential_login: "{{ __controlplane_db_credential_service.db_credentials[controlplane_db_credential_index] }}"
