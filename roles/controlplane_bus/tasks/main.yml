---
- name: Write the bus's URL, and its CA, where the service runs
  smalt.openstack.bus_delivery:
    cluster: "{{ __controlplane_bus_service.cluster }}"
    namespace: "{{ __controlplane_bus_service.namespace }}"
    name: "{{ __controlplane_bus_service.child }}-messaging"
    messaging: "{{ smalt_cr.spec.infrastructure.messaging | default({}) }}"
    on_error:
      reason: "{{ __controlplane_bus_service.kind }}MessagingError"
