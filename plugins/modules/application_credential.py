"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: application_credential
short_description: (Internal) Have K-ORC mint a ControlPlane's admin application credential
description:
  - Creates the ApplicationCredential under a name that is free in Keystone, reflects it in
    C(status.adminApplicationCredential), and logs in with it.
  - Deletes it and generates a new value when the password's digest, the restriction or the access rules differ, when
    a CredentialRotation asks, when the value was lost, or when Keystone no longer has it. A later pass then creates it
    again. The old credential stays valid, and M(smalt.openstack.superseded_credentials) revokes it.
  - One that K-ORC has adopted from someone else is let go, and stays in Keystone.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  user:
    description: The K-ORC User that the credential belongs to.
    type: str
    required: true
  password_digest:
    description: The digest of the admin password.
    type: str
    required: true
  restricted:
    description: Whether the credential may not create further credentials or trusts.
    type: bool
    default: true
  access_rules:
    description: The C(service), C(method) and C(path) of each call that it may make.
    type: list
    elements: dict
    default: []
"""

EXAMPLES = r"""
- name: Mint the credential
  smalt.openstack.application_credential:
    cluster: ""
    user: cloud-user-admin
    password_digest: "{{ logins.password_digest }}"
"""

RETURN = r"""
available:
  description: Whether it is minted, and a login with it has worked.
  type: bool
  returned: unless the step stopped
unproven:
  description: Why Keystone could not be asked, or empty.
  type: str
  returned: unless the step stopped
refused:
  description: Whether Keystone refuses it, and a new one would fare no better.
  type: bool
  returned: unless the step stopped
idle_rule:
  description: Why an access rule is not in force, or empty.
  type: str
  returned: unless the step stopped
replaced_because:
  description: Why this call has deleted it, or empty.
  type: str
  returned: unless the step stopped
terminating:
  description: Whether it was already being deleted.
  type: bool
  returned: unless the step stopped
stuck:
  description: Whether that has lasted for over five minutes.
  type: bool
  returned: unless the step stopped
obstacle:
  description: K-ORC's message if that tells of a failure to reach Keystone or to log in, or empty.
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
  description: The first object that is not available at its generation, with K-ORC's message, or empty.
  type: str
  returned: unless the step stopped
"""
