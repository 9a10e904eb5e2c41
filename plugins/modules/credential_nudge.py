"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: credential_nudge
short_description: (Internal) Ask a credential's controller to replace it
description:
  - Empties the annotation that the controller of an ApplicationCredential or a User compares. It never mints or
    deletes.
  - A request takes effect once for each generation of the CredentialRotation, even if the pass is cut before the
    status is written. It is recorded in C(status.lastTriggeredGeneration), and for a restore in an annotation.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  target:
    description: The ApplicationCredential or User, as it was read.
    type: dict
    required: true
  requested:
    description: Whether this generation's C(reMint) is still to be served.
    type: bool
    required: true
  owner:
    description:
      - The ControlPlane or KeystoneService that the credential belongs to.
      - A ControlPlane's credential is also nudged if the admin password is not the one that it was minted under.
        Waits with reason C(WaitingForAdminPassword) while that cannot be read.
    type: dict
    required: true
  interval_days:
    description:
      - Also nudge once the credential is this old. Sets C(status.lastRotation) and C(status.nextRotation), and asks
        for a pass at that time.
    type: int
  pre_rotation_days:
    description: How much earlier than O(interval_days) the credential is due.
    type: int
  grace_days:
    description: How long an application credential stays valid after its successor is delivered.
    type: int
"""

EXAMPLES = r"""
- name: Ask for a new password
  smalt.openstack.credential_nudge:
    cluster: ""
    target: "{{ user.object }}"
    owner: "{{ registration.object }}"
    requested: true
"""

RETURN = r"""
due:
  description: Whether the credential is to be replaced.
  type: bool
  returned: unless the step stopped
next:
  description: When the schedule has it due, or empty.
  type: str
  returned: unless the step stopped
nudged:
  description: Whether this call emptied the annotation.
  type: bool
  returned: unless the step stopped
"""
