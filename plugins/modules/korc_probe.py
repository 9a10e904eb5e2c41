"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: korc_probe
short_description: (Internal) Find out whether a row is already in Keystone
description:
  - A managed K-ORC object adopts a matching row without asking, and deletes it in the end. So before one is created,
    an import named C(<name>-probe) looks for the row.
  - Waits with reason C(ProbingForCollision) until K-ORC has found the row, or Keystone itself has answered. A probe
    that found a row stays; any other is deleted. Where check mode cannot ask, it assumes that there is no row.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  kind:
    description: The K-ORC kind.
    type: str
    required: true
  name:
    description: The managed object that is to be created. If it exists, nothing is probed.
    type: str
    required: true
  filter:
    description: What identifies the row. It includes C(name).
    type: dict
    required: true
  adopt:
    description: Whether an existing row may be taken over, so that nothing is probed.
    type: bool
    default: false
  collision:
    description: What the step waits with if the row exists.
    type: dict
    required: true
    suboptions:
      reason:
        description: The condition's reason.
        type: str
        required: true
      msg:
        description: The condition's message.
        type: str
        required: true
  access:
    description: How to reach Keystone, as M(smalt.openstack.registration) returns it. A ControlPlane needs none.
    type: dict
  labels:
    description: Labels for the probe.
    type: dict
"""

EXAMPLES = r"""
- name: Make sure that the service is nobody else's
  smalt.openstack.korc_probe:
    cluster: ""
    kind: Service
    name: designate-service
    filter: {type: dns, name: designate}
    collision:
      reason: ServiceCollision
      msg: The catalog already has this service
"""

RETURN = r"""
step:
  description: The C(name), C(outcome) and C(msg) of the step so far.
  type: dict
  returned: unless the step stopped
"""
