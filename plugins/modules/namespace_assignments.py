"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: namespace_assignments
short_description: (Internal) Look up the namespaces that a ControlPlane assigns
description:
  - Reads each namespace on its cluster and changes nothing. A failed read is part of the result, and a cluster that
    gives no answer is asked only once.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  assignments:
    description: The plane's C(spec.namespaceAssignments).
    type: list
    elements: dict
    default: []
"""

EXAMPLES = r"""
- name: Look up the assigned namespaces
  smalt.openstack.namespace_assignments:
    assignments:
      - namespace: dns
"""

RETURN = r"""
entries:
  description: The entries of C(status.namespaceAssignments).
  type: list
  returned: always
reasons:
  description: The reason of each entry.
  type: list
  returned: always
out_of_reach:
  description: C(<namespace> on <cluster>) for each entry whose cluster is not registered or did not answer.
  type: list
  returned: always
"""
