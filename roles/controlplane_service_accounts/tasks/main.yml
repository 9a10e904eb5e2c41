---
- name: Wait for each registration
  smalt.openstack.registration_gate:
    cluster: ""
    registrations: "{{ __controlplane_service_accounts_names }}"
    on_error:
      reason: ServiceRegistrationError

- name: Report that all are ready
  smalt.openstack.condition:
    type: ServiceAccountsReady
    unless:
      - applies: "{{ __controlplane_service_accounts_names == [] }}"
        status: true
        reason: NoServiceRegistrationsProjected
        msg: No declared service needs a registration
    reason: ServiceAccountsProvisioned
    msg: "Service registrations ready: {{ __controlplane_service_accounts_names | length }}"
