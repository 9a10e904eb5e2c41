---
- name: Remove the NetworkPolicy
  when: "'networkPolicy' not in smalt_cr.spec"
  smalt.openstack.delete:
    kinds: [NetworkPolicy]
    names: ["{{ smalt_cr.name }}"]

- name: Stop unless there is a policy to apply
  smalt.openstack.condition:
    type: NetworkPolicyReady
    unless:
      - applies: "{{ 'networkPolicy' not in smalt_cr.spec }}"
        status: true
        reason: NetworkPolicyNotRequired
        msg: Network isolation is not configured
        then: end_step
      - applies: "{{ not smalt_cr.spec.networkPolicy.ingress | default([]) }}"
        msg: spec.networkPolicy.ingress is empty, and a policy with no source would admit every source
        then: fail

- name: Spare stock Ansible a fork for each remaining task
  when: "'networkPolicy' not in smalt_cr.spec"
  ansible.builtin.meta: end_role
  vars: {smalt_despite_stop: true}

- name: Apply the NetworkPolicy
  smalt.openstack.apply:
    objects: ["{{ __neutron_network_policy_policy }}"]

- name: Report the policy as configured
  smalt.openstack.condition:
    type: NetworkPolicyReady
    reason: NetworkPolicyReady
    msg: NetworkPolicy is configured
