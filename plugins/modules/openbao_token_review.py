"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: openbao_token_review
short_description: (Internal) Tell OpenBao how to check a service account's token
description:
  - An OpenBao inside the cluster asks the API server with its own pod's token.
  - One outside gets the token of a ServiceAccount, which this module creates with its binding and Secret.
  - So does the auth method of a target cluster, with an account on that cluster.
extends_documentation_fragment: [smalt.openstack.common.bootstrap]
options:
  servers:
    description: For each auth method's path, where the cluster reaches OpenBao. A Service's name means inside.
    type: dict
    required: true
  targets:
    description: The auth methods of target clusters.
    type: list
    elements: dict
    default: []
    suboptions:
      mount:
        description: The auth method's path.
        type: str
        required: true
      cluster:
        description: The cluster's registered name.
        type: str
        required: true
      server:
        description: Where that cluster reaches OpenBao.
        type: str
        required: true
      plane:
        description: The C(namespace) and C(name) of a ControlPlane that uses the registration.
        type: dict
        required: true
      store:
        description: The C(apiVersion), C(kind) and C(metadata) of the store there.
        type: dict
        required: true
  addresses:
    description: Where OpenBao reaches an API server, as C([CLUSTER=]URL). By default as a pod or a kubeconfig does.
    type: list
    elements: str
    default: []
  ca_files:
    description: The CA certificate of such an address, as C([CLUSTER=]FILE). By default the kubeconfig's.
    type: list
    elements: str
    default: []
  contexts:
    description: Who creates the reviewer on a target, as C(CLUSTER=CONTEXT). By default the registration's user.
    type: list
    elements: str
    default: []
  reviewer:
    description: The ServiceAccount for an OpenBao outside the cluster.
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
