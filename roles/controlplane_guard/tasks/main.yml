---
- name: Find the ControlPlane that holds the namespace
  smalt.openstack.plane_incumbent:
  register: __controlplane_guard_incumbent

- name: Park this one if it is another
  when: __controlplane_guard_incumbent.name != smalt_cr.name
  smalt.openstack.wait:
    type: Ready
    reason: DuplicateControlPlane
    msg: >-
      ControlPlane "{{ __controlplane_guard_incumbent.name }}" already holds namespace "{{ smalt_cr.namespace }}",
      which can have only one; this one takes over once that one is gone
    requeue: 30

- name: Keep the plane where its data is
  smalt.openstack.plane_immutables:
