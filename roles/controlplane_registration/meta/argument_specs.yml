---
# `make generate` keeps your descriptions and types, and works out the rest from the role.
argument_specs:
  leg:
    short_description: Register one of a ControlPlane's services in Keystone, and wait for its account
    options:
      smalt_cr:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.begin).
      smalt_plane:
        type: dict
        required: true
        description: The registered result of M(smalt.openstack.plane_layout).
      controlplane_registration_name:
        type: str
        description: What follows the plane's name in the KeystoneService's name. By default the service.
      controlplane_registration_project:
        type: dict
        description: The user's project, as a KeystoneService takes it. By default service-<user>, which is created.
      controlplane_registration_removal_error:
        type: str
        description: The reason to report when the tasks in remove.yml fail.
        default: ServiceRegistrationError
      controlplane_registration_roles:
        type: list
        description: The user's roles in that project.
        default: [service]
      controlplane_registration_service:
        type: str
        description: The service, such as glance. The registration goes into its namespace, and the password to its cluster.
        required: true
      controlplane_registration_type:
        type: str
        description: The service's type in the catalog. Empty registers the account alone.
        default: ''
      controlplane_registration_user:
        type: str
        description: The Keystone user. By default the same as the name.
