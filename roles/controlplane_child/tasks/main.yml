---
# The caller reports the true condition. It finds the stored child in controlplane_child_result.objects[0].
- name: Apply the service's custom resource and wait until it is ready
  smalt.openstack.apply:
    # A service whose release cannot be told is left alone.
    unless: "{{ [] if __controlplane_child_may_move else __controlplane_child_service.withheld }}"
    cluster: ""
    objects: ["{{ __controlplane_child_service | smalt.openstack.service_child(controlplane_child_fields, __controlplane_child_may_move) }}"]
    adopt: false
    on_error:
      reason: "{{ __controlplane_child_service.kind }}Error"
      rejected_reason: "{{ __controlplane_child_service.kind }}ProjectionRejected"
    gate:
      until: ready
      reason: WaitingFor{{ __controlplane_child_service.kind }}
      msg: >-
        {{ __controlplane_child_service.kind }}
        {{ __controlplane_child_service.namespace }}/{{ __controlplane_child_service.child }} is not ready
      requeue: 15
  register: controlplane_child_result
