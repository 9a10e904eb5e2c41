---
- name: Keep delivering its database login
  when: __controlplane_undeclared_service.db_credentials | length > 0
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_db_credential, public: false}
  vars: {controlplane_db_credential_service: "{{ controlplane_undeclared_service }}"}

- name: Keep delivering its second one
  when: __controlplane_undeclared_service.db_credentials | length > 1
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_db_credential, public: false}
  vars:
    controlplane_db_credential_service: "{{ controlplane_undeclared_service }}"
    controlplane_db_credential_index: 1

- name: Keep delivering the message bus
  when: __controlplane_undeclared_service.uses_bus and 'messaging' in smalt_cr.spec.infrastructure
  ansible.builtin.import_role: {name: smalt.openstack.controlplane_bus, public: false}
  vars: {controlplane_bus_service: "{{ controlplane_undeclared_service }}"}
