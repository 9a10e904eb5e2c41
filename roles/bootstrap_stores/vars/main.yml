---
__bootstrap_stores_fetched: >-
  {{ ['<mount>/data/bootstrap/<namespace>/*']
     + ['<mount>/data/openstack/'] | product(smalt_needs.services, ['/<namespace>/*']) | map('join') | list }}

__bootstrap_stores_pushed:
  - openstack/keystone/<namespace>/+/fernet-keys
  - openstack/keystone/<namespace>/+/credential-keys
  - openstack/keystone/<namespace>/+/admin/app-credential
  - openstack/keystone/<namespace>/+/service-accounts/+
