---
# The OpenBao operator makes up a key of its own if it finds none.
- name: Store the seal key before the instance exists
  smalt.openstack.seal_key: &seal_key
    cluster: "{{ __controlplane_openbao_cluster }}"
    namespace: "{{ __controlplane_openbao_namespace }}"
    instance: "{{ __controlplane_openbao_name }}"
    on_error: &on_error
      reason: BarbicanOpenBaoError

# An instance that starts without a way to the API server can only be deleted, so a failure here must stop the step.
- name: Find out how the instance reaches the API server
  smalt.openstack.api_server_access:
    cluster: "{{ __controlplane_openbao_cluster }}"
    on_error: *on_error
  register: __controlplane_openbao_api_server

- name: Apply its certificates, and the account and permissions with which the Barbican operator logs in
  smalt.openstack.apply:
    cluster: "{{ __controlplane_openbao_cluster }}"
    objects: "{{ __controlplane_openbao_companions }}"
    adopt: false
    on_error: *on_error

- name: Admit Barbican's namespace, with no quota, limits or pod security for its other workloads
  smalt.openstack.openbao_tenant:
    cluster: "{{ __controlplane_openbao_cluster }}"
    namespace: "{{ __controlplane_openbao_namespace }}"
    instance: "{{ __controlplane_openbao_name }}"
    on_error: *on_error
  register: __controlplane_openbao_tenant

- name: Apply the instance
  smalt.openstack.apply:
    cluster: "{{ __controlplane_openbao_cluster }}"
    objects: ["{{ __controlplane_openbao_instance }}"]
    adopt: false
    preserve: [spec.storage, spec.selfInit]
    on_error: *on_error
  register: __controlplane_openbao_applied

- name: Hand the seal key to a new instance
  when: __controlplane_openbao_applied.objects is not smalt.openstack.ready('Available')
  smalt.openstack.seal_key: *seal_key

- name: Wait until it serves requests
  when: __controlplane_openbao_tenant.awaited != '' or __controlplane_openbao_applied.objects is not smalt.openstack.ready('Available')
  smalt.openstack.wait:
    type: BarbicanReady
    reason: WaitingForOpenBaoInstance
    msg: "{{ __controlplane_openbao_tenant.awaited or __controlplane_openbao_unavailable }}"
    requeue: 15
