---
argument_specs:
  main:
    short_description: Register one of a ControlPlane's services in Keystone, and wait for its account
    options:
      controlplane_registration_service:
        type: str
        description: The service, such as glance. The registration goes into its namespace, and the password to its cluster.
        required: true
      controlplane_registration_type:
        type: str
        description: The service's type in the catalog. Empty registers the account alone.
      controlplane_registration_name:
        type: str
        description: What follows the plane's name in the KeystoneService's name. By default the service.
      controlplane_registration_user:
        type: str
        description: The Keystone user. By default the same as the name.
      controlplane_registration_project:
        type: dict
        description: The user's project, as a KeystoneService takes it. By default service-<user>, which is created.
      controlplane_registration_roles:
        type: list
        description: The user's roles in that project.
      controlplane_registration_removal_error:
        type: str
        description: The reason to report when the tasks in remove.yml fail.
