---
- name: Remove the HTTPRoute
  when: "'gateway' not in smalt_cr.spec"
  smalt.openstack.delete:
    kinds: [HTTPRoute]
    names: ["{{ smalt_cr.name }}"]

- name: Report that no route is wanted
  when: "'gateway' not in smalt_cr.spec"
  smalt.openstack.condition:
    type: HTTPRouteReady
    reason: HTTPRouteNotRequired
    msg: External exposure through a Gateway is not configured
    then: end_step

- name: Spare stock Ansible a fork for each remaining task
  when: "'gateway' not in smalt_cr.spec"
  ansible.builtin.meta: end_role
  vars: {smalt_despite_stop: true}

- name: Wait for the Gateway API
  smalt.openstack.served:
    kind: HTTPRoute
    missing_reason: GatewayAPINotInstalled
    missing_msg: spec.gateway is set, but the cluster does not serve gateway.networking.k8s.io/v1 HTTPRoute

- name: Apply the HTTPRoute
  smalt.openstack.apply:
    objects: ["{{ __neutron_http_route_route }}"]
  register: __neutron_http_route_applied

- name: Wait until the Gateway accepts it
  smalt.openstack.condition:
    type: HTTPRouteReady
    holds: "{{ __neutron_http_route_applied.objects is smalt.openstack.accepted }}"
    reason: HTTPRouteAccepted
    msg: HTTPRoute accepted by Gateway
    otherwise:
      reason: HTTPRouteNotAccepted
      msg: HTTPRoute not yet accepted by Gateway
      requeue: 10
