"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: target_cluster
short_description: (Internal) Wait for a target cluster, or give it up
description:
  - Resolves the cluster's registration, and otherwise turns the step's condition false with reason
    C(TargetClusterUnavailable) and waits.
  - For a resource that is being deleted the wait ends after 5 minutes, counted both from the deletion and, through
    the memo, from the first pass that missed the cluster. A cluster that resolves but does not answer is never
    given up.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options: {}
"""

EXAMPLES = r"""
- name: Wait for the cluster that holds the children
  smalt.openstack.target_cluster:
  register: target
"""

RETURN = r"""
abandoned:
  description: Whether the cluster is given up, so that nothing can be deleted there.
  type: bool
  returned: unless the step stopped
"""
