"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: ovn_central
short_description: (Internal) Resolve an OVNCentral's database addresses
description:
  - Reads the OVNCentral on the management cluster and picks the addresses that the resource's pods can reach, the
    internal ones on the same cluster and the node ports otherwise. A failed read has reason C(OVNCentralReadError).
extends_documentation_fragment:
  - smalt.openstack.common
options:
  name:
    description: The OVNCentral.
    type: str
    required: true
  namespace:
    description: Its namespace.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Resolve the OVNCentral
  smalt.openstack.ovn_central:
    name: ovn
    namespace: networking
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
northbound:
  description: The Northbound address, or empty.
  type: str
  returned: unless the step stopped
southbound:
  description: The Southbound address, or empty.
  type: str
  returned: unless the step stopped
ports:
  description: The distinct ports of both, ascending.
  type: list
  returned: unless the step stopped
client_secret:
  description: The name of the client Secret, or empty.
  type: str
  returned: unless the step stopped
"""
