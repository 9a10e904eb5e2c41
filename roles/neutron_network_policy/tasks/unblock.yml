---
# For a pass that stops before this step. The condition waits for its turn.
- name: Remove the NetworkPolicy ahead of its step
  when: "'networkPolicy' not in smalt_cr.spec"
  smalt.openstack.delete:
    kinds: [NetworkPolicy]
    names: ["{{ smalt_cr.name }}"]

- name: Apply the NetworkPolicy ahead of its step
  when: smalt_cr.spec.networkPolicy.ingress | default([]) != []
  smalt.openstack.apply:
    objects: ["{{ __neutron_network_policy_policy }}"]
