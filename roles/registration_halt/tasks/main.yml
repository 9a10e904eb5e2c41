---
- name: Report it on the catalog
  when: "'catalog' in smalt_cr.spec"
  smalt.openstack.wait:
    type: CatalogReady
    reason: "{{ registration_halt_cause.reason }}"
    msg: "{{ registration_halt_cause.msg }}"
    then: proceed

- name: Report it on the account
  when: "'account' in smalt_cr.spec"
  smalt.openstack.wait:
    type: AccountReady
    reason: "{{ registration_halt_cause.reason }}"
    msg: "{{ registration_halt_cause.msg }}"
    then: proceed

- name: End the pass
  smalt.openstack.status:
    then: "{{ registration_halt_cause.then }}"
    msg: "{{ registration_halt_cause.reason }}: {{ registration_halt_cause.msg }}"
    requeue: 10
