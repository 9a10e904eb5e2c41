"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: served
short_description: (Internal) Find out whether a cluster serves a kind
description:
  - Asks discovery, so it needs no permission on the kind. Installing the CRD later wakes the resource. If discovery
    fails, so does the step, with reason C(CapabilityProbeFailed).
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  kind:
    description: A kind, with its group where two share a name, such as V(User.k8s.mariadb.com).
    type: str
    required: true
  missing_reason:
    description: If the kind is not served, end the step with its condition false for this reason.
    type: str
  missing_msg:
    description: The condition's message in that case. The name of the CRD is added.
    type: str
    default: ""
"""

EXAMPLES = r"""
- name: Wait for the Gateway API
  smalt.openstack.served:
    kind: HTTPRoute
    missing_reason: GatewayAPINotInstalled
    missing_msg: The cluster does not serve HTTPRoute
"""

RETURN = r"""
served:
  description: Whether the cluster serves the kind.
  type: bool
  returned: unless the step stopped
"""
