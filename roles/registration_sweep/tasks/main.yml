---
- name: Delete the children that the spec no longer declares
  smalt.openstack.registration_sweep:
    cluster: ""
    mark: "{{ registration_gates_result.mark }}"
  register: __registration_sweep_swept

- name: Report an error on every declared block
  when: __registration_sweep_swept.error != ''
  ansible.builtin.include_role: {name: smalt.openstack.registration_halt}
  vars:
    registration_halt_cause: {reason: ServiceAccountError, msg: "{{ __registration_sweep_swept.error }}", then: fail}

- name: Report the catalog's rows that are going
  when: __registration_sweep_swept.catalog != []
  smalt.openstack.wait:
    type: CatalogReady
    reason: WaitingForCatalog
    msg: Removing {{ __registration_sweep_swept.catalog | join(', ') }}
    requeue: 10
    then: proceed

- name: Report the account's objects that are going
  when: __registration_sweep_swept.account != []
  smalt.openstack.wait:
    type: AccountReady
    reason: WaitingForServiceAccounts
    msg: Removing {{ __registration_sweep_swept.account | join(', ') }}
    requeue: 10
    then: proceed

- name: Report a refused account, which matters more than any removal
  when: registration_gates_result.account_refusal != ''
  smalt.openstack.wait:
    type: AccountReady
    reason: "{{ registration_gates_result.refusal_reason }}"
    msg: "{{ registration_gates_result.account_refusal }}"
