---
- name: Wait for the first that is not ready
  when: __controlplane_gate_closed != []
  smalt.openstack.wait:
    reason: WaitingFor{{ __controlplane_gate_closed[0].removesuffix('Ready') }}
    msg: Waiting for {{ __controlplane_gate_closed[0] }} before projecting {{ smalt_step | default('the service') }}
    requeue: 5
