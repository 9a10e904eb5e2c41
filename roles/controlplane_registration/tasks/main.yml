---
# The caller finds the stored KeystoneService in controlplane_registration_result.object.
- name: Apply the KeystoneService, and reset what others added to it
  smalt.openstack.builtin_registration:
    cluster: ""
    registration: "{{ __controlplane_registration_object }}"
    on_error:
      reason: ServiceRegistrationError
  register: controlplane_registration_result

- name: Fetch its credentials on the service's cluster too
  when: __controlplane_registration_service.cluster != ''
  block:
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

- name: Wait for the account
  when: controlplane_registration_result.missing_account != ''
  smalt.openstack.wait:
    type: "{{ __controlplane_registration_service.kind }}Ready"
    reason: WaitingForServiceRegistration
    msg: "{{ controlplane_registration_result.missing_account }}"
    requeue: 10
