---
controlplane_registration_type: ""
controlplane_registration_name: "{{ controlplane_registration_service }}"
controlplane_registration_user: "{{ controlplane_registration_name }}"
controlplane_registration_project:
  name: service-{{ controlplane_registration_user }}
  create: true
controlplane_registration_roles: [service]
controlplane_registration_removal_error: ServiceRegistrationError
