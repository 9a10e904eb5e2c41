---
- name: Report that Keystone runs elsewhere
  when: smalt_plane.external
  smalt.openstack.condition:
    type: InfrastructureReady
    reason: ExternallyManaged
    msg: Keystone runs at {{ smalt_plane.auth_url }}, so no backing service is provisioned
    then: end_step

- name: Create and size every managed instance
  smalt.openstack.backing_services:
    instances: "{{ smalt_plane.backing_services }}"
  register: __controlplane_infrastructure_instances

- name: Wait until all are ready
  smalt.openstack.condition:
    type: InfrastructureReady
    holds: "{{ __controlplane_infrastructure_instances.pending == [] }}"
    reason: InfrastructureReady
    msg: Every managed backing service is ready
    otherwise: "{{ __controlplane_infrastructure_wait if __controlplane_infrastructure_instances.pending else none }}"
