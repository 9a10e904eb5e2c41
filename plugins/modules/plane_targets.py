"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_targets
short_description: (Internal) Wait for the target clusters of a ControlPlane that is being deleted, or give them up
description:
  - As M(smalt.openstack.target_cluster), for every cluster that the plane places a service on. A plane that has never
    written to one waits for none.
extends_documentation_fragment:
  - smalt.openstack.common
"""

EXAMPLES = r"""
- name: Wait for the target clusters
  smalt.openstack.plane_targets:
"""

RETURN = r"""
abandoned:
  description: The namespaces and clusters that are given up, for a message.
  type: str
  returned: unless the step stopped
"""
