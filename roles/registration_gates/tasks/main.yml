---
- name: Report that no catalog entry is wanted
  when: "'catalog' not in smalt_cr.spec"
  smalt.openstack.condition:
    type: CatalogReady
    reason: CatalogNotDeclared
    msg: spec.catalog is not set

- name: Report that no account is wanted
  when: "'account' not in smalt_cr.spec"
  smalt.openstack.condition:
    type: AccountReady
    reason: AccountNotDeclared
    msg: spec.account is not set

- name: Read the ControlPlane
  smalt.openstack.registration:
    cluster: ""
  register: registration_gates_result

- name: Stop at the first closed gate, and delete nothing
  when: not (registration_gates_result.admitted and registration_gates_result.credential_ready)
  ansible.builtin.include_role: {name: smalt.openstack.registration_halt}
  vars:
    registration_halt_cause: "{{ __registration_gates_gates | rejectattr('open') | first }}"
