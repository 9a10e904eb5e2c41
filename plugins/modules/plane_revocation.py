"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_revocation
short_description: (Internal) Revoke the admin credential of a ControlPlane that is being deleted
description:
  - Deletes the ApplicationCredential and those of superseded credentials, whatever their grace period, and then asks
    Keystone whether each has gone. If one has not, K-ORC is made to adopt it and to delete it again.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  deadline:
    description: Seconds after the plane's deletion began from which the revocation counts as stalled.
    type: float
    default: 420
"""

EXAMPLES = r"""
- name: Revoke the admin credential
  smalt.openstack.plane_revocation:
  register: revocation
"""

RETURN = r"""
remaining:
  description: What may still be in Keystone, for a message. Empty once the credential has gone.
  type: str
  returned: unless the step stopped
obstacle:
  description: Why Keystone could not be asked, or empty.
  type: str
  returned: unless the step stopped
waiting:
  description: Whether it remains, and is not stalled.
  type: bool
  returned: unless the step stopped
stalled:
  description: Whether it remains past the deadline.
  type: bool
  returned: unless the step stopped
"""
