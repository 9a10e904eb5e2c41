"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: korc_probe
short_description: (Internal) Find out whose a row in Keystone is
description:
  - A managed K-ORC object adopts a matching row without asking. So before a KeystoneService creates one, an import
    named C(<name>-probe) looks for the row, and then Keystone itself is asked. The probe goes once the object exists.
  - Waits with reason C(ProbingForCollision) until both have answered. Where check mode cannot ask, it assumes that
    there is no row.
  - A row whose description is the KeystoneService's mark is its own, and is taken back.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  kind:
    description: The K-ORC kind.
    type: str
    required: true
  name:
    description: The managed object that is to be created. If it exists, nothing is probed.
    type: str
    required: true
  filter:
    description: What identifies the row. It includes C(name).
    type: dict
    required: true
  adopt:
    description: Whether someone else's row may be taken over.
    type: bool
    default: false
  collision:
    description: What the step waits with if the row is someone else's.
    type: dict
    required: true
    suboptions:
      reason:
        description: The condition's reason.
        type: str
        required: true
      msg:
        description: The condition's message.
        type: str
        required: true
  access:
    description: How to reach Keystone, as M(smalt.openstack.registration) returns it.
    type: dict
    required: true
  guard:
    description: Whether even a row of its own outlives the object.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Make sure that the service is nobody else's
  smalt.openstack.korc_probe:
    cluster: ""
    access: "{{ smalt_registration.access }}"
    kind: Service
    name: designate-service
    filter: {type: dns, name: designate}
    collision:
      reason: ServiceCollision
      msg: The catalog already has this service
"""

RETURN = r"""
description:
  description: The description that the managed object must have, or empty.
  type: str
  returned: unless the step stopped
detach:
  description: Whether the row must outlive the managed object.
  type: bool
  returned: unless the step stopped
adopted:
  description: Whether someone else created the row.
  type: bool
  returned: unless the step stopped
finds_row:
  description: Whether the managed object is yet to be made, for a row that is there.
  type: bool
  returned: unless the step stopped
"""
