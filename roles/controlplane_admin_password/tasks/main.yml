---
- name: Report that Keystone runs elsewhere
  when: smalt_plane.external
  smalt.openstack.condition:
    type: AdminPasswordReady
    reason: ExternallyManaged
    msg: Keystone runs at {{ smalt_plane.auth_url }}, so its admin password comes from your Secret "{{ smalt_plane.admin_password.name }}"
    then: end_step

- name: Report that the password is the user's
  when: not smalt_plane.admin_password.projected
  smalt.openstack.condition:
    type: AdminPasswordReady
    reason: BrownfieldUserSuppliedCredential
    msg: The database is not managed, so the admin password comes from your Secret "{{ smalt_plane.admin_password.name }}"
    then: end_step

- name: Wait for the secret store
  smalt.openstack.secret_gate:
    cluster: "{{ smalt_plane.admin_password.cluster }}"
    store:
      kind: "{{ smalt_plane.store.kind }}"
      name: "{{ smalt_plane.store.name }}"
      namespace: "{{ smalt_plane.admin_password.namespace }}"
      requeue: 10

- name: Apply the ExternalSecret
  smalt.openstack.apply:
    cluster: "{{ smalt_plane.admin_password.cluster }}"
    objects: ["{{ __controlplane_admin_password_external_secret }}"]
    adopt: false
    on_error:
      reason: ExternalSecretError
  register: __controlplane_admin_password_applied

- name: Wait until it has synced
  smalt.openstack.condition:
    type: AdminPasswordReady
    holds: "{{ __controlplane_admin_password_applied.objects is smalt.openstack.ready }}"
    reason: AdminPasswordReady
    msg: "{{ __controlplane_admin_password_subject }} has synced"
    otherwise:
      reason: WaitingForAdminPasswordSecret
      msg: >-
        {{ __controlplane_admin_password_subject }} has not synced;
        it reads the property password from OpenBao at {{ smalt_plane.admin_password.path }}, which `smalt bootstrap -f FILE` creates
      requeue: 10
