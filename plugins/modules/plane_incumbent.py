"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_incumbent
short_description: (Internal) Find the ControlPlane that holds the namespace
description:
  - A namespace has one ControlPlane. The oldest holds it, and of two that are as old, the one whose name sorts first.
extends_documentation_fragment:
  - smalt.openstack.common
"""

EXAMPLES = r"""
- name: Find the incumbent
  smalt.openstack.plane_incumbent:
  register: incumbent
"""

RETURN = r"""
name:
  description: The name of the incumbent, which may be this ControlPlane.
  type: str
  returned: unless the step stopped
"""
