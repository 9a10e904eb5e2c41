---
# Nothing here dials the broker, but every Neutron process parses the URL at start.
- name: Derive the transport URL Secret
  smalt.openstack.transport_url:
    name: "{{ smalt_cr.name }}-transport-url"
    messaging: "{{ smalt_cr.spec.messaging }}"
  register: neutron_transport_url_result
