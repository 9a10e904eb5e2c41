"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: ovn_chassis
short_description: (Internal) Resolve an OVNChassis and the OVNCentral behind it
description:
  - Reads both in the resource's namespace on the management cluster. A failed read has reason C(ChassisReadError)
    or C(CentralReadError).
extends_documentation_fragment:
  - smalt.openstack.common
options:
  name:
    description: The OVNChassis.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Resolve the OVNChassis
  smalt.openstack.ovn_chassis:
    name: compute
"""

RETURN = r"""
found:
  description: Whether it exists.
  type: bool
  returned: unless the step stopped
cluster:
  description: The cluster that it projects onto.
  type: str
  returned: unless the step stopped
same_cluster:
  description: Whether that cluster also holds the resource's children.
  type: bool
  returned: unless the step stopped
node_selector:
  description: Its node selector, or null.
  type: dict
  returned: unless the step stopped
tolerations:
  description: Its tolerations, or null.
  type: list
  returned: unless the step stopped
client_secret:
  description: The client Secret that pods on its nodes mount, or empty.
  type: str
  returned: unless the step stopped
central:
  description: Its OVNCentral, as M(smalt.openstack.ovn_central) returns one.
  type: dict
  returned: unless the step stopped
"""
