"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: satellites
short_description: (Internal) Keep one object for each entry of a list, and no other
description:
  - Applies the given objects of one kind, and deletes the others that the resource owns in that namespace.
  - An object that the resource does not own is never adopted or deleted. If one has a wanted name, nothing changes.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  kind:
    description: The kind.
    type: str
    required: true
  namespace:
    description: The namespace.
    type: str
    required: true
  entries:
    description: The objects to keep. None deletes all.
    type: list
    elements: dict
    default: []
    suboptions:
      name:
        description: The object's name, after O(prefix).
        type: str
        required: true
      spec:
        description: Its spec.
        type: dict
        required: true
  prefix:
    description: What each name starts with. Objects with other names are left alone.
    type: str
    default: ""
  prune_first:
    description: Delete before applying, for a kind of which only one may exist.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Keep one GlanceBackend
  smalt.openstack.satellites:
    cluster: ""
    kind: GlanceBackend
    namespace: openstack
    prefix: cloud-glance-
    entries:
      - name: images
        spec: "{{ backend }}"
"""

RETURN = r"""
pruned:
  description: The names of the objects that are being deleted.
  type: list
  returned: unless the step stopped
"""
