"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: delete
short_description: Delete objects that the resource owns
description:
  - Deletes by name or by label, with a UID precondition. An absent object or CRD is fine, and an object that
    belongs to someone else is left alone.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  kinds:
    description: The kinds, in the order of deletion, each written as for M(smalt.openstack.read).
    type: list
    elements: str
    default: []
  objects:
    description: Objects of different kinds and names, in the order of deletion. They come after those of O(kinds).
    type: list
    elements: dict
    default: []
    suboptions:
      kind:
        description: The kind.
        type: str
        required: true
      name:
        description: Its name. Without one, objects of the kind are found by O(labels).
        type: str
      listed:
        description: Look for it among those with the ownership labels. One list then serves all such names of a pass.
        type: bool
        default: false
  names:
    description: The names to delete, of each kind. Without it, objects are found by O(labels).
    type: list
    elements: str
  labels:
    description: The labels of the objects to delete. With neither, all that the resource owns are swept.
    type: dict
  keep:
    description: Names to spare.
    type: list
    elements: str
    default: []
  namespace:
    description: By default the resource's own.
    type: str
  only_owned:
    description:
      - Whether to spare objects that the resource does not own. One that another controller owns is always spared.
    type: bool
    default: true
  patch_first:
    description: A merge patch that each object gets before it is deleted, such as a clean-up policy.
    type: dict
  unreadable_is_absent:
    description: Kinds to skip if Smalt may not read them, since it then cannot have written any.
    type: list
    elements: str
    default: []
"""

EXAMPLES = r"""
- name: Remove the autoscaler
  smalt.openstack.delete:
    kinds: [HorizontalPodAutoscaler]
    names: [neutron]

- name: Remove Cinder and all its backends
  smalt.openstack.delete:
    objects:
      - {kind: Cinder, name: cloud-cinder}
      - {kind: CinderBackend}
"""

RETURN = r"""
found:
  description: RV(deleted) and RV(terminating) together, so empty once all are gone.
  type: list
  returned: unless the step stopped
deleted:
  description: C(Kind/name) of each object whose deletion this task began.
  type: list
  returned: unless the step stopped
terminating:
  description: C(Kind/name) of each object that was already being deleted.
  type: list
  returned: unless the step stopped
"""
