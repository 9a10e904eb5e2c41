"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: superseded_credentials
short_description: (Internal) Revoke the admin credentials whose grace period is over
description:
  - Does nothing unless C(AdminCredentialReady) is true. Starts the grace period of each superseded credential, has
    K-ORC revoke it afterwards, and asks Keystone whether it has gone.
  - Lists the others in C(status.adminApplicationCredential.superseded), and asks for a pass when the first is due.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
"""

EXAMPLES = r"""
- name: Revoke what is due
  smalt.openstack.superseded_credentials:
    cluster: ""
  register: superseded
"""

RETURN = r"""
remaining:
  description: What is due and may still be in Keystone, for a message, or empty.
  type: str
  returned: unless the step stopped
obstacle:
  description: Why Smalt or K-ORC cannot reach Keystone or log in, or empty.
  type: str
  returned: unless the step stopped
stuck:
  description: Whether K-ORC has been revoking one for over five minutes.
  type: bool
  returned: unless the step stopped
"""
