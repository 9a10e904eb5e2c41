"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: delete_objects
short_description: Delete a list of objects of different kinds
description:
  - Deletes in the order given, with a UID precondition. An absent object or CRD is fine, and an object that the
    resource does not own is left alone.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  objects:
    description: The objects.
    type: list
    elements: dict
    required: true
    suboptions:
      kind:
        description: A kind, with its group where two share a name.
        type: str
        required: true
      name:
        description: Its name. Without one, every object of the kind that the resource owns in the namespace.
        type: str
  namespace:
    description: By default the resource's own.
    type: str
"""

EXAMPLES = r"""
- name: Remove Cinder and its backends
  smalt.openstack.delete_objects:
    objects:
      - {kind: Cinder, name: cloud-cinder}
      - {kind: CinderBackend}
"""

RETURN = r"""
found:
  description: C(Kind/name) of each owned object that still existed.
  type: list
  returned: unless the step stopped
"""
