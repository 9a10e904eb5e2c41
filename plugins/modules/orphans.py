"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: orphans
short_description: (Internal) Let a resource that is deleted with C(--cascade=orphan) go without its children
description:
  - Then it removes Smalt's finalizers and ends the pass. For any other deletion it lets the teardown go on,
    and brings the marks of a ControlPlane's children up to date for that.
extends_documentation_fragment:
  - smalt.openstack.common
"""

EXAMPLES = r"""
- name: Leave everything if the children are orphaned
  smalt.openstack.orphans:
"""

RETURN = r""" # """
