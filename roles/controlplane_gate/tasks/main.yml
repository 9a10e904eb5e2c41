---
- name: Wait for the first that is not ready
  when: __controlplane_gate_closed != []
  smalt.openstack.condition:
    type: "{{ smalt_condition }}"
    holds: false
    otherwise:
      reason: WaitingFor{{ __controlplane_gate_closed[0].removesuffix('Ready') }}
      msg: Waiting for {{ __controlplane_gate_closed[0] }} before projecting {{ smalt_step }}
      requeue: 5
