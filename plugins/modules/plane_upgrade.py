"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_upgrade
short_description: (Internal) Let a ControlPlane's upgrade go on
description:
  - Names the service that may take the new release in this pass. After a wait or a failure in its step it names none.
  - On the way back it forgets that the site's hooks have run, so that they run again for the next try.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  upgrade:
    description: That part of the result of M(smalt.openstack.plane_layout).
    type: dict
    required: true
"""

EXAMPLES = r"""
- name: Give the new release to the service that is due
  smalt.openstack.plane_upgrade:
    upgrade: "{{ smalt_plane.upgrade }}"
  register: controlplane_upgrade_result
"""

RETURN = r"""
moves:
  description: The service, or nothing.
  type: str
  returned: unless the step stopped
"""
