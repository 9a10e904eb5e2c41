"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: openbao_mounts
short_description: (Internal) Mount secrets engines and auth methods
description:
  - Fails for a mount of another type, or one that overlaps the path. Neither is ever changed.
extends_documentation_fragment: [smalt.openstack.common.bootstrap]
options:
  engines:
    description: The secrets engines.
    type: list
    elements: dict
    required: true
    suboptions:
      path:
        description: Where it is mounted.
        type: str
        required: true
      type:
        description: Its type.
        type: str
        required: true
      version:
        description: The version of a key-value store.
        type: str
        default: ""
      lease_seconds:
        description: How long its tokens or leases must be able to last.
        type: int
        default: 0
  auth_methods:
    description: The auth methods.
    type: list
    elements: dict
    required: true
    suboptions:
      path:
        description: Where it is mounted.
        type: str
        required: true
      type:
        description: Its type.
        type: str
        required: true
      version:
        description: The version of a key-value store.
        type: str
        default: ""
      lease_seconds:
        description: How long its tokens or leases must be able to last.
        type: int
        default: 0
"""

EXAMPLES = r"""
- name: Mount a store and an auth method
  smalt.openstack.openbao_mounts:
    engines: [{path: kv-v2, type: kv, version: "2"}]
    auth_methods: [{path: kubernetes/management, type: kubernetes}]
"""

RETURN = r"""
changes:
  description: The C(action) and C(subject) of each change or difference, with the text C(before) and C(after).
  type: list
  elements: dict
  returned: always
"""
