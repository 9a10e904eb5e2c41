"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: openbao_tenant
short_description: (Internal) Admit a namespace to the OpenBao operator, or end that
description:
  - Keeps an OpenBaoTenant with no quota and no limits in the OpenBao operator's namespace, unless someone else's tenant
    admits the namespace. Any other tenant of the plane for that namespace is replaced, and the instance runs on.
  - Takes back the restricted pod security labels that the operator puts on the namespace.
  - Admits nothing unless the plane has the ServiceAccount C(<instance>-provisioner), on which it notes the namespace's
    own labels.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  instance:
    description: The OpenBaoCluster's name.
    type: str
    required: true
  namespace:
    description: Its namespace.
    type: str
    required: true
  state:
    description: V(absent) deletes the plane's tenants for the namespace.
    type: str
    choices: [present, absent]
    default: present
  best_effort:
    description: Return a failure as RV(awaited), and let the step go on.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Admit Barbican's namespace
  smalt.openstack.openbao_tenant:
    cluster: ""
    namespace: openstack
    instance: cloud-barbican-bao
"""

RETURN = r"""
awaited:
  description: Why the namespace is not admitted yet, or the empty string.
  type: str
  returned: unless the step stopped
"""
