"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: account_credentials
short_description: (Internal) Write the Secret that carries an account's credentials to the store
description:
  - Builds the account's clouds.yaml from the password of one generation, and writes both with the user's details.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  access:
    description: How to reach Keystone, as M(smalt.openstack.registration) returns it.
    type: dict
    required: true
  generation:
    description: The password's generation.
    type: int
    required: true
"""

EXAMPLES = r"""
- name: Write the credentials
  smalt.openstack.account_credentials:
    cluster: ""
    access: "{{ smalt_registration.access }}"
    generation: "{{ user.generation }}"
"""

RETURN = r"""
digest:
  description: The SHA-256 digest of the clouds.yaml.
  type: str
  returned: unless the step stopped
delivered:
  description: Whether the Secret C(<name>-credentials) holds this password.
  type: bool
  returned: unless the step stopped
"""
