"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_data
short_description: (Internal) Keep a ControlPlane's data safe from the deletion of its services
description:
  - Gives each service's Database the C(cleanupPolicy) V(Skip), and copies Keystone's keys.
  - Runs after the steps, however they have ended. A failure keeps the plane from being done.
extends_documentation_fragment:
  - smalt.openstack.common
"""

EXAMPLES = r"""
- name: Protect the services' data
  smalt.openstack.plane_data:
"""

RETURN = r""" # """
