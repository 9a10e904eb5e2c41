"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_parting
short_description: (Internal) Decide what becomes of the data of a ControlPlane that is being deleted
description:
  - For before any service is deleted. The schemas and the backups of Keystone's keys are set to stay, or with the
    annotation C(smalt/drop-database) to go.
extends_documentation_fragment:
  - smalt.openstack.common
"""

EXAMPLES = r"""
- name: Settle the data
  smalt.openstack.plane_parting:
"""

RETURN = r""" # """
