"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: account_login
short_description: (Internal) Log in as a KeystoneService's account
description:
  - Waits unless Keystone accepts the password and grants every role. Where the user, the project, a role or an
    assignment was deleted in Keystone, K-ORC is made to restore it, and the reason is C(WaitingForServiceAccounts).
    Any other refusal gives C(CredentialRefused).
  - If Keystone does not answer, a password that was ready stays so. Any other gives C(CredentialUnproven).
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  access:
    description: How to reach Keystone, as M(smalt.openstack.registration) returns it.
    type: dict
    required: true
  generation:
    description: The password's generation.
    type: int
    required: true
"""

EXAMPLES = r"""
- name: Log in
  smalt.openstack.account_login:
    cluster: ""
    access: "{{ smalt_registration.access }}"
    generation: "{{ user.generation }}"
"""

RETURN = r"""
unproven:
  description: Why a password that was ready could not be tried again, or empty.
  type: str
  returned: unless the step stopped
"""
