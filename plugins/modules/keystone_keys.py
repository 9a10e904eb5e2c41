"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: keystone_keys
short_description: (Internal) Put Keystone's keys back from the ControlPlane's copies
description:
  - Does nothing while the Keystone exists.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  to:
    description:
      - V(keystone) creates the Secrets that a new Keystone will find, from the store if there is no copy.
      - V(store) pushes the keys to the paths of their backups, unless the plane drops its data.
    type: str
    required: true
    choices: [keystone, store]
  deadline:
    description: As in M(smalt.openstack.plane_teardown).
    type: float
    default: 420
"""

EXAMPLES = r"""
- name: Put back the keys of an earlier Keystone
  smalt.openstack.keystone_keys:
    to: keystone
"""

RETURN = r"""
paths:
  description: The paths that are not written yet, for a message.
  type: str
  returned: unless the step stopped
waiting:
  description: Whether there are some, and they are not stalled.
  type: bool
  returned: unless the step stopped
stalled:
  description: Whether there are some past the deadline.
  type: bool
  returned: unless the step stopped
"""
