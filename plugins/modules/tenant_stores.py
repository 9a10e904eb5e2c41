"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: tenant_stores
short_description: (Internal) Give namespaces their own login to OpenBao, or take it away
description:
  - Each namespace gets the ServiceAccount C(eso-tenant-auth), the Certificate C(eso-tenant-client-tls) and the
    SecretStore C(openbao-tenant-store). Someone else's objects of these names are never written or deleted.
  - A failure in one namespace is returned, and stops neither the others nor the step.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  present:
    description: Where a store is wanted.
    type: list
    elements: dict
    default: []
    suboptions:
      namespace:
        description: The namespace.
        type: str
        required: true
      cluster:
        description: Its cluster. The empty string is the management cluster.
        type: str
        default: ""
  absent:
    description: Where the plane's store is to be removed.
    type: list
    elements: dict
    default: []
    suboptions:
      namespace:
        description: The namespace.
        type: str
        required: true
      cluster:
        description: Its cluster. The empty string is the management cluster.
        type: str
        default: ""
  connection:
    description: OpenBao's C(server) and Kubernetes C(auth_mount). Each has a default. A target's own store wins.
    type: dict
    default: {}
"""

EXAMPLES = r"""
- name: Apply the tenant stores
  smalt.openstack.tenant_stores:
    present: [{namespace: dns}]
"""

RETURN = r"""
pending:
  description: The entries of O(present) whose store is not ready, each with its C(lack).
  type: list
  returned: unless the step stopped
failures:
  description: The entries that failed, each with its C(error).
  type: list
  returned: unless the step stopped
"""
