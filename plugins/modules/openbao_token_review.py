"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: openbao_token_review
short_description: Tell OpenBao how to check a service account's token
description:
  - An OpenBao inside the cluster asks the API server with its own pod's token.
  - One outside gets the token of a ServiceAccount, which this module creates with its binding and Secret.
extends_documentation_fragment: [smalt.openstack.common.bootstrap]
options:
  servers:
    description: For each auth method's path, where the cluster reaches OpenBao. A Service's name means inside.
    type: dict
    required: true
  address:
    description: Where OpenBao reaches the API server. By default as a pod or as the kubeconfig does.
    type: str
    default: ""
  ca_file:
    description: The CA certificate of that address. By default the kubeconfig's.
    type: str
    default: ""
  reviewer:
    description: The ServiceAccount for an OpenBao outside.
    type: dict
    required: true
    suboptions:
      namespace:
        description: Its namespace.
        type: str
        required: true
      name:
        description: Its name, and its binding's.
        type: str
        required: true
      cluster_role:
        description: The ClusterRole that it is bound to.
        type: str
        required: true
"""

EXAMPLES = r"""
- name: Configure the token review
  smalt.openstack.openbao_token_review:
    servers: "{{ smalt_needs.servers }}"
    reviewer: {namespace: kube-system, name: openbao-token-reviewer, cluster_role: "system:auth-delegator"}
"""

RETURN = r"""
changes:
  description: The C(action) and C(subject) of each change or difference, with the text C(before) and C(after).
  type: list
  elements: dict
  returned: always
"""
