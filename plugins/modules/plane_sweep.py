"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_sweep
short_description: (Internal) Remove a ControlPlane from its service namespaces, and its one cluster-scoped child
description:
  - Deletes what the plane owns in each service namespace, the tenant store last. Then deletes each managed namespace
    that has the plane's marks, on both clusters, and the ClusterRoleBinding of a dedicated OpenBao.
  - The plane's data, and a namespace that holds some, stay unless it is annotated C(smalt/drop-database).
extends_documentation_fragment:
  - smalt.openstack.common
"""

EXAMPLES = r"""
- name: Clear the service namespaces
  smalt.openstack.plane_sweep:
"""

RETURN = r"""
spared:
  description: The managed namespaces that are not the plane's and stay, for a message.
  type: str
  returned: unless the step stopped
refusal:
  description: The error of a cluster that does not allow the binding's deletion.
  type: str
  returned: unless the step stopped
"""
