"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: db_credential
short_description: (Internal) Have External Secrets deliver the login for one schema
description:
  - A dynamic login takes a ServiceAccount, a client Certificate, a VaultDynamicSecret and an ExternalSecret. A static
    one takes an ExternalSecret, and the other three are removed.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  credential:
    description: One of a service's C(db_credentials) in M(smalt.openstack.plane_layout).
    type: dict
    required: true
  store:
    description: The C(kind) and C(name) of the store that holds a static login.
    type: dict
    required: true
  connection:
    description: OpenBao's C(server) and Kubernetes C(auth_mount). Each has a default. A target's own store wins.
    type: dict
    default: {}
  on_error:
    description: How an error shows on the step's condition.
    type: dict
    suboptions:
      reason:
        description: The reason for the false condition.
        type: str
      prefix:
        description: Words to put before the error.
        type: str
      rejected_reason:
        description: The reason to use instead when the API server refuses an object as invalid.
        type: str
"""

EXAMPLES = r"""
- name: Apply Glance's database login
  smalt.openstack.db_credential:
    credential: "{{ smalt_plane.services.glance.db_credentials[0] }}"
    store: "{{ smalt_plane.store }}"
"""

RETURN = r"""
synced:
  description: Whether the ExternalSecret is ready.
  type: bool
  returned: unless the step stopped
issued:
  description: Whether the Secret also holds a login that OpenBao's database engine issued.
  type: bool
  returned: unless the step stopped
other_user:
  description: The user name that a dynamic login's Secret holds, if the engine did not issue it.
  type: str
  returned: unless the step stopped
"""
