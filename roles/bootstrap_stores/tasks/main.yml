---
- name: Write the policy that keeps a store to one namespace
  smalt.openstack.openbao_policies:
    policies: "{{ smalt_needs.store_policies }}"
    grants:
      - paths: "{{ __bootstrap_stores_fetched }}"
        capabilities: [read]
      # A PushSecret reads, marks and writes its path, and purges it when it is deleted.
      - paths: "{{ ['<mount>/data/', '<mount>/metadata/'] | product(__bootstrap_stores_pushed) | map('join') | list }}"
        capabilities: [create, read, update, delete]
      # Keystone's operator pushes a rotated admin password, and never purges it.
      - paths:
          - <mount>/data/bootstrap/<namespace>/+/admin
          - <mount>/metadata/bootstrap/<namespace>/+/admin
        capabilities: [create, read, update]

- name: Let the tenant stores and the shared store log in
  smalt.openstack.openbao_auth_roles:
    roles: "{{ smalt_needs.store_roles }}"
    token_seconds: 3600
    max_token_seconds: 14400
