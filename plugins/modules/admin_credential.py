"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: admin_credential
short_description: (Internal) Put the minted admin credential into its clouds.yaml
description:
  - Takes the credential's id from the ControlPlane's status and its value from C(<plane>-admin-app-credential), and
    writes the document into that Secret. Waits with reason C(WaitingForCredentialID) or
    C(WaitingForAppCredentialSecret) while one is missing.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
"""

EXAMPLES = r"""
- name: Commit the credential
  smalt.openstack.admin_credential:
    cluster: ""
  register: committed
"""

RETURN = r"""
content:
  description:
    - The C(digest), C(ca_digest) and C(remote_keys) of the credential's Secret, for its round trip through the
      store.
  type: dict
  returned: unless the step stopped
delivered:
  description: Whether the Secret that K-ORC logs in with holds this id and this value.
  type: bool
  returned: unless the step stopped
overdue:
  description: Whether the credential was minted over 15 minutes ago.
  type: bool
  returned: unless the step stopped
"""
