"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: openbao_policies
short_description: (Internal) Write policies
description:
  - Writes each as JSON. A stored one in HCL counts as different.
extends_documentation_fragment: [smalt.openstack.common.bootstrap]
options:
  policies:
    description: The policies.
    type: list
    elements: dict
    required: true
    suboptions:
      name:
        description: Its name.
        type: str
        required: true
      mount:
        description: What C(<mount>) stands for.
        type: str
        required: true
      login:
        description: What C(<login>) stands for.
        type: str
        default: ""
      auth_mount:
        description: The Kubernetes auth method whose caller's namespace C(<namespace>) stands for.
        type: str
        default: ""
      namespace:
        description: A fixed namespace for C(<namespace>) instead.
        type: str
        default: ""
      grants:
        description: What it allows instead of O(grants), in the same form.
        type: list
        elements: dict
        default: []
  grants:
    description: What each of them allows.
    type: list
    elements: dict
    required: true
    suboptions:
      paths:
        description: The paths, with those three words replaced.
        type: list
        elements: str
        required: true
      capabilities:
        description: The capabilities on each.
        type: list
        elements: str
        required: true
"""

EXAMPLES = r"""
- name: Let each namespace read its own paths
  smalt.openstack.openbao_policies:
    policies: [{name: own, mount: kv-v2, auth_mount: kubernetes/management}]
    grants: [{paths: ["<mount>/data/<namespace>/*"], capabilities: [read]}]
"""

RETURN = r"""
changes:
  description: The C(action) and C(subject) of each change or difference, with the text C(before) and C(after).
  type: list
  elements: dict
  returned: always
"""
