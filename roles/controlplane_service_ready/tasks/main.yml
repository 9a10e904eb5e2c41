---
# A service that runs but is not in the catalog is found by nobody.
- name: Wait for its registrations
  smalt.openstack.registration_gate:
    cluster: ""
    registrations: "{{ smalt_cr.spec | smalt.openstack.registration_names(smalt_cr.name, smalt_cr.namespace, controlplane_service_ready_service) }}"
    on_error:
      reason: ServiceRegistrationError

- name: Report that the service is ready
  smalt.openstack.condition:
    type: "{{ __controlplane_service_ready_service.kind }}Ready"
    reason: "{{ __controlplane_service_ready_service.kind }}Ready"
    msg: >-
      {{ __controlplane_service_ready_service.kind }}
      {{ __controlplane_service_ready_service.namespace }}/{{ __controlplane_service_ready_service.child }} is ready
