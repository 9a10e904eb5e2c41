---
# For after controlplane_undeclared. The store needs the instance to finalize, and the instance needs the tenant.
- name: Delete the instance, and with it all that it stores
  when: __controlplane_openbao_stores_left == []
  smalt.openstack.delete:
    cluster: ""
    objects:
      - {kind: OpenBaoCluster, name: "{{ __controlplane_openbao_name }}"}
    on_error: &on_error
      reason: BarbicanOpenBaoError
  register: __controlplane_openbao_removed

- name: Wait until the store and the instance are gone
  when: __controlplane_openbao_left != []
  smalt.openstack.condition:
    type: BarbicanReady
    reason: BarbicanNotManaged
    msg: spec.services.barbican is unset; waiting for {{ __controlplane_openbao_left | join(', ') }} to be deleted
    requeue: 15
    then: wait

- name: Delete the rest
  smalt.openstack.delete:
    cluster: ""
    objects:
      - {kind: Secret, name: "{{ __controlplane_openbao_name }}-unseal-key"}
      - {kind: Certificate, name: "{{ __controlplane_openbao_name }}-tls-server"}
      - {kind: Certificate, name: "{{ __controlplane_openbao_name }}-tls-ca"}
      - {kind: ServiceAccount, name: "{{ __controlplane_openbao_name }}-provisioner"}
      - {kind: ClusterRoleBinding, name: "{{ __controlplane_openbao_binding }}"}
      - {kind: Role, name: "{{ __controlplane_openbao_name }}-provisioner-token"}
      - {kind: RoleBinding, name: "{{ __controlplane_openbao_name }}-provisioner-token"}
    on_error: *on_error

# After the ServiceAccount, without which no later pass admits the namespace again.
- name: Delete the tenant
  smalt.openstack.openbao_tenant:
    cluster: ""
    namespace: "{{ __controlplane_openbao_namespace }}"
    instance: "{{ __controlplane_openbao_name }}"
    state: absent
    on_error: *on_error

- name: End the step
  smalt.openstack.status:
    then: end_step
