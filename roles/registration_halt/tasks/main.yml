---
- name: Report it on the catalog
  when: "'catalog' in smalt_cr.spec"
  smalt.openstack.condition:
    type: CatalogReady
    holds: false
    otherwise: "{{ __registration_halt_condition }}"

- name: Report it on the account
  when: "'account' in smalt_cr.spec"
  smalt.openstack.condition:
    type: AccountReady
    holds: false
    otherwise: "{{ __registration_halt_condition }}"

- name: End the pass
  smalt.openstack.status:
    then: "{{ registration_halt_cause.then }}"
    msg: "{{ registration_halt_cause.reason }}: {{ registration_halt_cause.msg }}"
    requeue: 10
