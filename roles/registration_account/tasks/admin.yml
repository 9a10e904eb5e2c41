---
- name: Find out whether this registration already manages the user
  smalt.openstack.read:
    cluster: ""
    kind: User.openstack.k-orc.cloud
    namespace: "{{ registration_gates_result.plane_namespace }}"
    name: "{{ registration_gates_result.prefix }}user"
    on_error:
      reason: ServiceAccountError
  register: __registration_account_managed

- name: Report the collision, which only an edit can end
  smalt.openstack.wait:
    type: AccountReady
    reason: ServiceAccountCollision
    msg: >-
      User "{{ registration_gates_result.user_name }}" in domain "{{ registration_gates_result.domain_name }}"
      is the admin of ControlPlane {{ registration_gates_result.plane }};
      {{ 'move spec.korc.adminCredential back to another user, because deleting this KeystoneService would delete the admin unless it adopted that'
         if __registration_account_managed.found else 'create this KeystoneService again with another spec.account.userName' }}
