"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: bus_delivery
short_description: (Internal) Deliver a ControlPlane's message bus to a service
description:
  - Resolves the bus in the plane's namespace on the management cluster, and writes its URL into a Secret where the
    service runs. With TLS, the CA goes into a second Secret, whose name ends in C(-ca).
  - Waits with reason C(WaitingForMessagingCredentials) or C(WaitingForMessagingCABundle), and writes nothing, while
    either is missing.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  name:
    description: The Secret to write.
    type: str
    required: true
  namespace:
    description: Its namespace.
    type: str
    required: true
  messaging:
    description: The bus, in the shape of C(spec.infrastructure.messaging).
    type: dict
    required: true
  waiting:
    description: Other words for the wait on the URL.
    type: dict
    suboptions:
      reason:
        description: The reason.
        type: str
        required: true
      prefix:
        description: Words to put before the message.
        type: str
        required: true
"""

EXAMPLES = r"""
- name: Deliver the bus to Neutron
  smalt.openstack.bus_delivery:
    cluster: ""
    namespace: network
    name: cloud-neutron-messaging
    messaging: "{{ smalt_cr.spec.infrastructure.messaging }}"
"""

RETURN = r"""
step:
  description: The C(name), C(outcome) and C(msg) of the step so far.
  type: dict
  returned: always
"""
