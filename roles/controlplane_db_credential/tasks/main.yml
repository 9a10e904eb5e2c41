---
- name: Apply the ExternalSecret, and the generator behind a dynamic login
  when: __controlplane_db_credential_service.managed_database
  smalt.openstack.db_credential:
    credential: "{{ __controlplane_db_credential_login }}"
    store: "{{ smalt_plane.store }}"
    connection: "{{ controlplane_eso_tenant_store_result.answers }}"
    on_error:
      reason: "{{ __controlplane_db_credential_login.title }}DBCredentialError"
  register: __controlplane_db_credential_applied

# After a switch from Static the Secret still holds the old login, which the child must not be handed as a dynamic one.
- name: Wait for a login that the database engine issued
  when:
    - not __controlplane_db_credential_applied.issued | default(true)
    - __controlplane_db_credential_login.dynamic
  smalt.openstack.wait:
    type: "{{ __controlplane_db_credential_service.kind }}Ready"
    reason: WaitingFor{{ __controlplane_db_credential_login.title }}DBCredential
    msg: >-
      Secret {{ __controlplane_db_credential_login.namespace }}/{{ __controlplane_db_credential_login.secret }}
      {{ 'still holds the user "%s", and' % __controlplane_db_credential_applied.other_user
      if __controlplane_db_credential_applied.other_user else 'holds' }}
      no login from {{ __controlplane_db_credential_login.engine_path }}, which `smalt bootstrap -f FILE` creates in OpenBao
    requeue: 10
