"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: registration_gate
short_description: (Internal) Wait until a ControlPlane's own KeystoneServices are ready
description:
  - The first one that is not ready ends the step. The step's condition takes the reason and the message of that
    one's first false condition, or else the reason C(WaitingForServiceRegistration).
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  registrations:
    description: The KeystoneServices, each as C(namespace/name).
    type: list
    elements: str
    required: true
"""

EXAMPLES = r"""
- name: Wait for Glance's registration
  smalt.openstack.registration_gate:
    cluster: ""
    registrations: [openstack/cloud-glance]
"""

RETURN = r"""
step:
  description: The C(name), C(outcome) and C(msg) of the step so far.
  type: dict
  returned: always
"""
