"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: ovn_client
short_description: (Internal) Digest or mirror an OVN client certificate
description:
  - With O(mirror), copies C(tls.crt), C(tls.key) and C(ca.crt) into a Secret beside the resource's pods, and waits
    while the source is absent or incomplete. Without it, only digests a Secret that the pods mount directly.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  source:
    description: The client Secret.
    type: str
    required: true
  source_namespace:
    description: Its namespace. By default the resource's own.
    type: str
  source_cluster:
    description: Its cluster. By default the one that holds the resource's children.
    type: str
  mirror:
    description: The name of the copy.
    type: str
"""

EXAMPLES = r"""
- name: Mirror the client identity
  smalt.openstack.ovn_client:
    source: ovn-client
    source_namespace: networking
    source_cluster: ""
    mirror: neutron-ovn-client
"""

RETURN = r"""
digest:
  description: The digest of the three values. Without O(mirror) it is empty while one is missing.
  type: str
  returned: unless the step stopped
"""
