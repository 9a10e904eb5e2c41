"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: registration
short_description: (Internal) Read what a KeystoneService's ControlPlane allows it
description:
  - Reads the ControlPlane, and works out the names of the registration's children. The result is private to this
    collection's roles; C(module_utils/controlplane/identity/registration.py) describes its fields.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  of:
    description: The KeystoneService. By default the resource itself.
    type: dict
"""

EXAMPLES = r"""
- name: Read the ControlPlane
  smalt.openstack.registration:
    cluster: ""
  register: smalt_registration
"""

RETURN = r"""
plane_found:
  description: Whether the ControlPlane exists.
  type: bool
  returned: unless the step stopped
admitted:
  description: Whether it accepts registrations from this namespace.
  type: bool
  returned: unless the step stopped
mark:
  description: The description of the rows that the registration creates.
  type: str
  returned: unless the step stopped
guards_rows:
  description: Whether its rows and its password outlive their objects.
  type: bool
  returned: unless the step stopped
leaves_rows:
  description: Whether they outlive the KeystoneService's deletion too.
  type: bool
  returned: unless the step stopped
refusal_reason:
  description: The condition's reason for C(account_refusal).
  type: str
  returned: unless the step stopped
account_refusal:
  description: Why it refuses the account's roles or its adoption of a user, or empty.
  type: str
  returned: unless the step stopped
credential_ready:
  description: Whether its admin credential is ready.
  type: bool
  returned: unless the step stopped
domain_name:
  description: The account's domain, if it exists.
  type: str
  returned: unless the step stopped
is_admin:
  description: Whether the account would be its admin.
  type: bool
  returned: unless the step stopped
access:
  description: How K-ORC reaches its Keystone, if it exists.
  type: dict
  returned: unless the step stopped
"""
