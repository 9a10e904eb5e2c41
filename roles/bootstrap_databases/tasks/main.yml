---
- name: Write the policies that let each login's account read its own namespace's
  smalt.openstack.openbao_policies:
    policies: "{{ smalt_needs.database_policies }}"
    grants:
      - paths: [<mount>/creds/<login>-<namespace>]
        capabilities: [read]

# A lease ends with the token that took it.
- name: Let those accounts log in for as long as a lease can last
  smalt.openstack.openbao_auth_roles:
    roles: "{{ smalt_needs.database_roles }}"
    token_seconds: "{{ __bootstrap_lease.max_seconds }}"
    max_token_seconds: "{{ __bootstrap_lease.max_seconds }}"

- name: Register each MariaDB, with a role for each login
  smalt.openstack.openbao_databases:
    databases: "{{ smalt_needs.databases }}"
    addresses: "{{ bootstrap_databases_addresses }}"
    lease: "{{ __bootstrap_lease }}"
