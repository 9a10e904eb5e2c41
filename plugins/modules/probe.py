"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: probe
short_description: (Internal) Check that a Service's API answers
description:
  - Sends a GET to the root of the Service, directly from a pod of the same cluster and otherwise through the API
    server's service proxy. It waits 10 seconds at most, and reuses a success for 30 seconds through the memo.
  - Any failure turns the step's condition false and waits 10 seconds.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
  - smalt.openstack.common.unless
options:
  service:
    description: The name of the Service.
    type: str
    required: true
  port:
    description: Its port.
    type: int
    required: true
  noun:
    description: What messages call the API.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Probe the API
  smalt.openstack.probe:
    service: neutron
    port: 9696
    noun: Neutron API
"""

RETURN = r"""
url:
  description: The cluster-local URL of the API.
  type: str
  returned: unless the step stopped
"""
