"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: finalizer
short_description: (Internal) Add or remove the resource's finalizers
description:
  - Leaves other finalizers as they are. Once a resource that is being deleted has none left, the pass writes no
    status.
  - With O(state=present) it also takes back the children that have lost their owner reference, and labels those that
    have nothing else.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  names:
    description: The finalizers.
    type: list
    elements: str
    required: true
  state:
    description: Whether they should be there.
    type: str
    choices: [present, absent]
    default: present
"""

EXAMPLES = r"""
- name: Hold the Neutron until its database objects are dealt with
  smalt.openstack.finalizer:
    names: [neutron.openstack.c5c3.io/finalizer]
"""

RETURN = r"""
finalizers:
  description: The resource's finalizers now.
  type: list
  returned: unless the step stopped
"""
