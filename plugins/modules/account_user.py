"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: account_user
short_description: (Internal) Keep a KeystoneService's user and its password
description:
  - Generates each password once, into a Secret of its own generation, and names that in the K-ORC User. Moves to the
    next generation when a CredentialRotation asks, when the password was lost, and once after adopting a user. Older
    passwords are deleted when K-ORC has sent the new one.
  - For a user that Keystone has already, it keeps a password from a restored Secret or the store if that logs in.
  - Waits with reason C(ServiceAccountCollision) if another K-ORC User manages the same user.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  access:
    description: How to reach Keystone, as M(smalt.openstack.registration) returns it.
    type: dict
    required: true
  claim:
    description: The result of M(smalt.openstack.korc_probe) for the user.
    type: dict
    required: true
"""

EXAMPLES = r"""
- name: Keep the user
  smalt.openstack.account_user:
    cluster: ""
    access: "{{ smalt_registration.access }}"
    claim: "{{ probed }}"
  register: user
"""

RETURN = r"""
created:
  description: Whether this call created the User.
  type: bool
  returned: unless the step stopped
takes_over:
  description: Whether the password of a user that was there is yet to be replaced.
  type: bool
  returned: unless the step stopped
applied:
  description: Whether K-ORC has sent this generation's password.
  type: bool
  returned: unless the step stopped
generation:
  description: The password's generation.
  type: int
  returned: unless the step stopped
id:
  description: The user's id in Keystone, or empty.
  type: str
  returned: unless the step stopped
last_rotation:
  description: When the generation last moved up, or empty.
  type: str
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
terminal:
  description: The first object on which K-ORC has given up, with its message, or empty.
  type: str
  returned: unless the step stopped
pending:
  description: What is awaited before Keystone accepts this password, or empty.
  type: str
  returned: unless the step stopped
"""
