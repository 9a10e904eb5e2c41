"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: credential_nudge
short_description: (Internal) Ask a credential's controller to replace it
description:
  - Empties the annotation that the controller of an ApplicationCredential or a User compares. It never mints or
    deletes.
  - A request takes effect once for each generation of the CredentialRotation, even if the pass is cut before the
    status is written.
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
  plane:
    description:
      - Also nudge if the admin password of this ControlPlane is not the one that the credential was minted under.
        Waits with reason C(WaitingForAdminPassword) while it cannot be read.
    type: dict
"""

EXAMPLES = r"""
- name: Ask for a new password
  smalt.openstack.credential_nudge:
    cluster: ""
    target: "{{ user.object }}"
    requested: true
"""

RETURN = r"""
due:
  description: Whether the credential is to be replaced.
  type: bool
  returned: unless the step stopped
nudged:
  description: Whether this call emptied the annotation.
  type: bool
  returned: unless the step stopped
"""
