"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: read
short_description: Read one object, or list objects by label
description:
  - The pass notes what was read, misses included, and the operator runs it again when that changes. A kind whose
    CRD is not installed has no objects, and a false condition of the step then names the CRD.
  - A Secret comes back with C(dataKeys) in place of its values.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
  - smalt.openstack.common.gate
options:
  kind:
    description:
      - Any kind of the cluster, as V(StatefulSet.apps) or V(User.k8s.mariadb.com). The core kinds, and those that
        Smalt's roles use, need no group.
    type: str
    required: true
  name:
    description: The object to read. Without it, objects are listed.
    type: str
  namespace:
    description: By default the resource's own. For a list, the empty string means all namespaces.
    type: str
  labels:
    description: The labels that listed objects must have.
    type: dict
  only:
    description:
      - The fields to return, as V(spec.novaRef.name), beside each object's name, labels, owners and deletion time.
        A path ends at a list. Not for a Secret or a ConfigMap.
      - A change to another field then wakes no pass, unless the task is in a site's hook.
    type: list
    elements: str
    default: []
  query:
    description: Names with JMESPath expressions, evaluated on the object or on the list.
    type: dict
    default: {}
"""

EXAMPLES = r"""
- name: Wait for the MariaDB cluster
  smalt.openstack.read:
    kind: MariaDB
    name: openstack-db
    query:
      primary: status.currentPrimary
    gate:
      until: ready
      reason: ClusterNotReady
      msg: MariaDB cluster "openstack-db" is not ready
      requeue: 30
"""

RETURN = r"""
object:
  description: The object, or null.
  type: dict
  returned: with O(name)
objects:
  description: The objects found.
  type: list
  returned: unless the step stopped
found:
  description: Whether any was found.
  type: bool
  returned: unless the step stopped
served:
  description: Whether the kind's CRD is installed.
  type: bool
  returned: unless the step stopped
owned:
  description: Whether any was found, and the resource owns them all.
  type: bool
  returned: unless the step stopped
answers:
  description: The result of each O(query).
  type: dict
  returned: unless the step stopped
"""
