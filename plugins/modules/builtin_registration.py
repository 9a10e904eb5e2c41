"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: builtin_registration
short_description: (Internal) Apply the KeystoneService of one of a ControlPlane's own services
description:
  - Never adopts one. Fields that others added to it, such as an C(adopt) flag or a further endpoint, are reset. The
    step then waits with reason C(ServiceRegistrationFieldsReclaimed), and a warning event says so too.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  registration:
    description: The KeystoneService.
    type: dict
    required: true
"""

EXAMPLES = r"""
- name: Register Glance
  smalt.openstack.builtin_registration:
    cluster: ""
    registration: "{{ registration }}"
"""

RETURN = r"""
object:
  description: The KeystoneService as stored, with its status.
  type: dict
  returned: unless the step stopped
missing_account:
  description: Why its account cannot be used yet. Empty if it can.
  type: str
  returned: unless the step stopped
"""
