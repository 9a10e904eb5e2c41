"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: korc
short_description: (Internal) Apply K-ORC objects and tell where they stand
description:
  - Applies the objects in the ControlPlane's namespace, in the order given. One that the resource does not own is
    refused.
  - Where K-ORC has given up after a network failure, the module makes it try again, at most every 30 to 60 seconds
    for each object.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  objects:
    description: The objects. Each has either a filter or a resource.
    type: list
    elements: dict
    required: true
    suboptions:
      kind:
        description: The K-ORC kind.
        type: str
        required: true
      name:
        description: The object's name.
        type: str
        required: true
      filter:
        description: Imports the row that matches, and never changes it.
        type: dict
      resource:
        description: Manages a row with these fields.
        type: dict
      detach:
        description: Whether the managed row outlives the object.
        type: bool
        default: false
      optional:
        description: Whether the object may stay unresolved or ambiguous.
        type: bool
        default: false
      error_reason:
        description: The condition's reason if this object cannot be applied.
        type: str
  access:
    description: How to reach Keystone, as M(smalt.openstack.registration) returns it. A ControlPlane needs none.
    type: dict
  labels:
    description: Labels for the objects.
    type: dict
  with_password:
    description: Whether managed objects log in with the admin password, and not with the application credential.
    type: bool
    default: false
  take_over:
    description:
      - Whether a managed Service, and the Endpoints after it, take the rows that the catalog has for them, whatever
        their URLs. Waits with reason C(WaitingForCatalog) while Keystone cannot be asked for those.
      - A managed Region gets its description only once K-ORC has found its row.
    type: bool
    default: false
  adopt:
    description: With O(verify), whether a Service whose row has gone may take another of that name.
    type: bool
    default: false
  on_adopted:
    description:
      - Whether the Endpoints or RoleAssignments belong to a service or user that was adopted. Those that Keystone has
        already are then detached.
    type: bool
    default: false
  verify:
    description:
      - Whether to ask Keystone for the rows once all objects are available. K-ORC is made to restore one that has gone,
        and it is C(pending) until then.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Import the region
  smalt.openstack.korc:
    cluster: ""
    objects:
      - kind: Region
        name: cloud-region
        filter: {name: RegionOne}
  register: region
"""

RETURN = r"""
objects:
  description: For each object its C(name), C(kind) and C(resolved), and its C(id) and C(interface) where it has them.
  type: list
  returned: unless the step stopped
problem:
  description: The first of C(retry_error), C(terminal) and C(pending) that is not empty.
  type: str
  returned: unless the step stopped
retry_error:
  description: Why a latched transport error could not be cleared, or empty.
  type: str
  returned: unless the step stopped
failure_reason:
  description: In External mode, the class of the first unavailable object's failure, or empty.
  type: str
  returned: unless the step stopped
failure:
  description: That failure in K-ORC's words, with the auth URL and what to check.
  type: str
  returned: unless the step stopped
outdated:
  description: The first import that has found another name than the wanted one, or empty.
  type: str
  returned: unless the step stopped
terminal:
  description: The first object on which K-ORC has given up, with its message, or empty.
  type: str
  returned: unless the step stopped
pending:
  description: The first object that is not available at its generation, with K-ORC's message, or empty.
  type: str
  returned: unless the step stopped
ambiguous_kind:
  description: The kind of the terminal object if it is an import with several matches, or empty.
  type: str
  returned: unless the step stopped
stalled:
  description: The first import that has matched nothing for over two minutes, or empty.
  type: str
  returned: unless the step stopped
stalled_kind:
  description: The kind of that import.
  type: str
  returned: unless the step stopped
pending_is_stalled:
  description: Whether the pending object is that import.
  type: bool
  returned: unless the step stopped
"""
