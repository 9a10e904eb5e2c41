---
__controlplane_service_accounts_names: "{{ smalt_cr.spec | smalt.openstack.registration_names(smalt_cr.name, smalt_cr.namespace) }}"
