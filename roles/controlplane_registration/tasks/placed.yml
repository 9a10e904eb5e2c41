---
- name: Wait for the secret store there
  smalt.openstack.secret_gate:
    cluster: "{{ __controlplane_registration_service.cluster }}"
    store:
      kind: "{{ smalt_plane.store.kind }}"
      name: "{{ smalt_plane.store.name }}"
      namespace: "{{ __controlplane_registration_service.namespace }}"
      requeue: 10
    on_error:
      reason: ServiceRegistrationError

- name: Apply the ExternalSecret there
  smalt.openstack.apply:
    cluster: "{{ __controlplane_registration_service.cluster }}"
    objects: ["{{ __controlplane_registration_mirror | combine(__controlplane_registration_nudge, recursive=true) }}"]
    adopt: false
    on_error:
      reason: ServiceRegistrationError
