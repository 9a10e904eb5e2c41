"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: secret_copies
short_description: (Internal) Copy a Secret's values to several clusters
description:
  - Writes one Secret on each cluster, owned by the resource. A cluster that fails or is not registered holds back no
    other, and the step's message lists each. With no cluster, nothing is read.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  clusters:
    description: The clusters that get a copy. The empty string is the management cluster.
    type: list
    elements: str
    required: true
  namespace:
    description: The namespace of the copies.
    type: str
    required: true
  name:
    description: Their name.
    type: str
    required: true
  labels:
    description: Their labels, beside the ownership labels.
    type: dict
    default: {}
  extra:
    description: Further keys of the copies, whose values are no secret.
    type: dict
    default: {}
  source:
    description:
      - The Secret to copy, on O(cluster).
      - Without it, the copies that the resource owns and that have O(labels) are deleted.
    type: dict
    suboptions:
      namespace:
        description: Its namespace.
        type: str
        required: true
      name:
        description: Its name.
        type: str
        required: true
      entries:
        description: For each key of the copies, the key to take its value from. By default all keys are copied.
        type: dict
      published_by:
        description: The resource that publishes it. Where check mode plans that resource, the Secret may be missing.
        type: dict
      reason:
        description: The condition's reason while it, or one of its keys, is missing.
        type: str
        required: true
      msg:
        description: The opening words of the message then.
        type: str
        required: true
"""

EXAMPLES = r"""
- name: Give two clusters the password
  smalt.openstack.secret_copies:
    clusters: [east, west]
    namespace: compute
    name: agent-password
    cluster: ""
    source:
      namespace: compute
      name: agent-credentials
      entries: {secret: password}
      reason: WaitingForCredentials
      msg: The agents need their password
"""

RETURN = r"""
step:
  description: The C(name), C(outcome) and C(msg) of the step so far.
  type: dict
  returned: always
"""
