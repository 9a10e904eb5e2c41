"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: api_server_access
short_description: (Internal) Find out how pods reach their cluster's API server
description:
  - Reads the Service and the EndpointSlice C(default/kubernetes), and fails if either lacks an address or a port.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options: {}
"""

EXAMPLES = r"""
- name: Find the API server
  smalt.openstack.api_server_access:
    cluster: ""
"""

RETURN = r"""
url:
  description: The Service's URL, by cluster IP.
  type: str
  returned: unless the step stopped
addresses:
  description: The addresses behind the Service, sorted.
  type: list
  returned: unless the step stopped
egress_rules:
  description: A NetworkPolicy's egress rule for each address.
  type: list
  returned: unless the step stopped
"""
