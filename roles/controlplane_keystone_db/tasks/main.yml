---
- name: Report that Keystone runs elsewhere
  when: smalt_plane.external
  smalt.openstack.condition:
    type: DBCredentialsReady
    reason: ExternallyManaged
    msg: Keystone runs at {{ smalt_plane.auth_url }}, so no database is managed
    then: end_step

- name: Report that the login is the user's
  when: not smalt_plane.services.keystone.managed_database
  smalt.openstack.condition:
    type: DBCredentialsReady
    reason: BrownfieldUserSuppliedCredential
    msg: The database is not managed, so its login comes from your Secret "{{ smalt_plane.services.keystone.database.secretRef.name }}"
    then: end_step

- name: Wait for the secret store
  smalt.openstack.secret_gate:
    cluster: "{{ __controlplane_keystone_db_login.cluster }}"
    store:
      kind: "{{ smalt_plane.store.kind }}"
      name: "{{ smalt_plane.store.name }}"
      namespace: "{{ __controlplane_keystone_db_login.namespace }}"
      requeue: 10

- name: Apply the ExternalSecret, and the generator behind a dynamic login
  smalt.openstack.db_credential:
    credential: "{{ __controlplane_keystone_db_login }}"
    store: "{{ smalt_plane.store }}"
    connection: "{{ controlplane_eso_tenant_store_result.answers }}"
    on_error:
      reason: "{{ 'GeneratorError' if __controlplane_keystone_db_login.dynamic else 'ExternalSecretError' }}"
  register: __controlplane_keystone_db_applied

- name: Wait until it has synced
  smalt.openstack.condition:
    type: DBCredentialsReady
    holds: "{{ __controlplane_keystone_db_applied.synced }}"
    reason: DBCredentialsReady
    msg: "{{ __controlplane_keystone_db_subject }} has synced"
    otherwise:
      reason: WaitingForDBCredentialSecret
      msg: >-
        {{ __controlplane_keystone_db_subject }} has not synced;
        {{ __controlplane_keystone_db_advice['dynamic' if __controlplane_keystone_db_login.dynamic else 'static'] }}
      requeue: 10
