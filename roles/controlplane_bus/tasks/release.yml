---
# For after controlplane_child. Until the service's operator has rolled out the spec without TLS, its pods mount the CA.
- name: Delete the CA that the service no longer names
  when:
    - controlplane_child_result.objects | rejectattr('spec.messaging.tls', 'defined') is any
    - controlplane_child_result.objects is smalt.openstack.done
  smalt.openstack.delete:
    cluster: "{{ __controlplane_bus_service.cluster }}"
    namespace: "{{ __controlplane_bus_service.namespace }}"
    kinds: [Secret]
    names: ["{{ __controlplane_bus_service.child }}-messaging-ca"]
    on_error:
      reason: "{{ __controlplane_bus_service.kind }}MessagingError"
