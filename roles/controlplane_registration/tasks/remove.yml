---
- name: Delete the KeystoneService, and with it the account
  smalt.openstack.delete:
    cluster: ""
    namespace: "{{ __controlplane_registration_service.namespace }}"
    kinds: [KeystoneService]
    names: ["{{ __controlplane_registration_name }}"]
    on_error: &on_error
      reason: "{{ controlplane_registration_removal_error }}"

- name: Delete its credentials on the service's cluster
  when: __controlplane_registration_service.cluster != ''
  smalt.openstack.delete:
    cluster: "{{ __controlplane_registration_service.cluster }}"
    namespace: "{{ __controlplane_registration_service.namespace }}"
    kinds: [ExternalSecret]
    names: ["{{ __controlplane_registration_name }}-credentials"]
    on_error: *on_error
