"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: registration_sweep
short_description: (Internal) Delete the children that a KeystoneService no longer declares
description:
  - Deletes only what both belongs to the KeystoneService and has one of its names. Deleting a managed K-ORC object
    deletes its row in Keystone, unless that was adopted.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  mark:
    description: The description of the rows that it has created, as M(smalt.openstack.registration) returns it.
    type: str
    required: true
  keep:
    description: Whether all rows stay in Keystone, and the password in the store. K-ORC is then not waited for.
    type: bool
    default: false
  everything:
    description: Whether to delete the declared children too.
    type: bool
    default: false
  best_effort:
    description: Whether an error is only a warning.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Delete what is no longer declared
  smalt.openstack.registration_sweep:
    cluster: ""
    mark: "{{ smalt_registration.mark }}"
  register: swept
"""

RETURN = r"""
catalog:
  description: The catalog's objects that were deleted or are still terminating.
  type: list
  returned: unless the step stopped
account:
  description: The same for the account.
  type: list
  returned: unless the step stopped
error:
  description: What stopped the sweep, or empty.
  type: str
  returned: unless the step stopped
"""
