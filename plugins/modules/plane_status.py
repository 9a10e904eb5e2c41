"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_status
short_description: (Internal) Report a ControlPlane's services and its upgrade
description:
  - Sets C(status.services), C(status.updatePhase) and C(status.targetRelease), and queues an upgrade's events.
  - Keeps the plane from being done until an upgrade has ended. It belongs after all steps, and also runs after a stop.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  upgrade:
    description: That part of the result of M(smalt.openstack.plane_layout). Without it the stored releases stay.
    type: dict
"""

EXAMPLES = r"""
- name: Report the services
  smalt.openstack.plane_status:
    upgrade: "{{ smalt_plane.upgrade | default(none) }}"
"""

RETURN = r""" # """
