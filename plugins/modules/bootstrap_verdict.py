"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: bootstrap_verdict
short_description: (Internal) Stop for what the other modules of a bootstrap have found
description:
  - Fails, in one line, for a right that the token lacks, a write that the cluster would refuse, something that
    differs, or work that has to wait for the plane. In check mode only a difference fails, and the rest are
    warnings.
extends_documentation_fragment: [smalt.openstack.common.bootstrap]
options: {}
"""

EXAMPLES = r"""
- name: Stop for anything that is in the way
  smalt.openstack.bootstrap_verdict:
"""

RETURN = r"""
notes:
  description: The warnings.
  type: list
  returned: success
"""
