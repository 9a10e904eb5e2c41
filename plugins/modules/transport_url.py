"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: transport_url
short_description: (Internal) Derive the message bus URL into a Secret
description:
  - Builds the URL from a RabbitmqCluster's default user, or copies it from a Secret, and writes it under the key
    C(transport_url). Waits with reason C(WaitingForMessagingCredentials) while a part is missing.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  name:
    description: The Secret to write.
    type: str
    required: true
  messaging:
    description: The resource's C(spec.messaging).
    type: dict
    required: true
"""

EXAMPLES = r"""
- name: Derive the transport URL Secret
  smalt.openstack.transport_url:
    name: neutron-transport-url
    messaging: "{{ smalt_cr.spec.messaging }}"
"""

RETURN = r"""
digest:
  description: The keyed digest of what was written, for a rollout annotation.
  type: str
  returned: unless the step stopped
ports:
  description: The TCP ports of the brokers.
  type: list
  returned: unless the step stopped
"""
