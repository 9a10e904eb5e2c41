---
- name: Store each plane's admin password
  smalt.openstack.openbao_passwords:
    entries: "{{ smalt_needs.admin_passwords }}"
    # Without this mark, External Secrets refuses to push a rotated one over it.
    custom_metadata:
      managed-by: external-secrets

- name: Store the Static database logins
  smalt.openstack.openbao_passwords:
    entries: "{{ smalt_needs.static_logins }}"
