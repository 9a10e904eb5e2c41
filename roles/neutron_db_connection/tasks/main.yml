---
- name: Derive the connection Secret
  smalt.openstack.db_connection:
    name: "{{ smalt_cr.name }}-db-connection"
    database: "{{ smalt_cr.spec.database }}"
    tls_directory: /etc/neutron-db-tls/
  register: neutron_db_connection_result
