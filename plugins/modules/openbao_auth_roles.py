"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: openbao_auth_roles
short_description: (Internal) Let service accounts log in
description:
  - Writes roles of a Kubernetes auth method. Settings that it does not name, such as address ranges, stay.
extends_documentation_fragment: [smalt.openstack.common.bootstrap]
options:
  roles:
    description: The roles.
    type: list
    elements: dict
    required: true
    suboptions:
      auth_mount:
        description: The auth method's path.
        type: str
        required: true
      name:
        description: The role's name.
        type: str
        required: true
      account:
        description: The service account's name.
        type: str
        required: true
      account_namespaces:
        description: Its namespaces. By default any.
        type: list
        elements: str
        default: ["*"]
      shares_namespaces:
        description: Whether other runs add namespaces to the role, which then stay.
        type: bool
        default: false
      policies:
        description: The policies of its tokens.
        type: list
        elements: str
        required: true
      shares:
        description: A prefix of policy names that other runs add to the role, and that stay.
        type: str
        default: ""
  token_seconds:
    description: How long a token lasts.
    type: int
    required: true
  max_token_seconds:
    description: How long it lasts with renewals.
    type: int
    required: true
"""

EXAMPLES = r"""
- name: Let an account of any namespace log in
  smalt.openstack.openbao_auth_roles:
    roles: [{auth_mount: kubernetes/management, name: own, account: reader, policies: [own]}]
    token_seconds: 3600
    max_token_seconds: 3600
"""

RETURN = r"""
changes:
  description: The C(action) and C(subject) of each change or difference, with the text C(before) and C(after).
  type: list
  elements: dict
  returned: always
"""
