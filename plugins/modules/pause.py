"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: pause
short_description: Keep the operator away from a resource, or hand it back
description:
  - Does what C(smalt pause) and C(smalt resume) do. A ControlPlane's Neutron and registrations follow the plane.
  - While a resource is paused, M(smalt.openstack.converge) and the playbooks do its passes.
extends_documentation_fragment: [smalt.openstack.common.standalone, smalt.openstack.common.connection]
attributes:
  check_mode:
    description: Stores nothing, and reports whether it would.
    support: full
  diff_mode:
    description: Shows each resource that is paused or resumed.
    support: full
options:
  kind:
    description: The kind of the resource.
    type: str
    required: true
    choices: [ControlPlane, CredentialRotation, KeystoneService, Neutron, NeutronMetadataAgent]
  name:
    description: Its name.
    type: str
    required: true
  state:
    description: Whether to keep the operator away or to hand the resource back.
    type: str
    choices: [paused, resumed]
    default: paused
  wait:
    description: Whether to wait until a running operator has confirmed a pause, which ends its last pass.
    type: bool
    default: true
  timeout:
    description: Seconds after which that wait fails. The resource then stays paused.
    type: float
    default: 360
"""

EXAMPLES = r"""
- name: Keep the operator away
  smalt.openstack.pause:
    kind: ControlPlane
    name: cloud

- name: Hand the plane back
  smalt.openstack.pause:
    kind: ControlPlane
    name: cloud
    state: resumed
"""

RETURN = r"""
resources:
  description: The C(kind), C(namespace) and C(name) of the resource and of those that follow it.
  type: list
  elements: dict
  returned: success
"""
