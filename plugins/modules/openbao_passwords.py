"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: openbao_passwords
short_description: (Internal) Store passwords where there are none
description:
  - Generates the key C(password), and writes with check-and-set, so that no stored value is replaced.
  - Fails for a stored entry that was deleted or lacks a key. It never reads a stored value.
extends_documentation_fragment: [smalt.openstack.common.bootstrap]
options:
  entries:
    description: The entries.
    type: list
    elements: dict
    required: true
    suboptions:
      kv_mount:
        description: The key-value store's path.
        type: str
        required: true
      path:
        description: The path inside it.
        type: str
        required: true
      fields:
        description: Other keys, with values that are no secret.
        type: dict
        default: {}
      plane:
        description: The C(namespace) and C(name) of the ControlPlane. Needed with C(delivered_as).
        type: dict
      delivered_as:
        description: The C(cluster), C(namespace) and C(name) of a Secret whose password is kept, if it exists.
        type: dict
  custom_metadata:
    description: Metadata to add to each entry.
    type: dict
    default: {}
"""

EXAMPLES = r"""
- name: Store the admin passwords
  smalt.openstack.openbao_passwords:
    entries: "{{ smalt_needs.admin_passwords }}"
    custom_metadata: {managed-by: external-secrets}
"""

RETURN = r"""
changes:
  description: The C(action) and C(subject) of each change or difference, with the text C(before) and C(after).
  type: list
  elements: dict
  returned: always
"""
