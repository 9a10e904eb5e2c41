"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_immutables
short_description: (Internal) Refuse a change to a ControlPlane's immutable fields that no webhook has seen
description:
  - Records the fields that say where the plane's data lives in its annotation C(smalt/immutable-fields).
  - If one of them differs from the record, the pass ends with C(Ready=False) and the reason C(InvalidSpec).
extends_documentation_fragment:
  - smalt.openstack.common
"""

EXAMPLES = r"""
- name: Keep the plane where its data is
  smalt.openstack.plane_immutables:
"""

RETURN = r""" # """
