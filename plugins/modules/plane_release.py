"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_release
short_description: (Internal) Delete one group of a ControlPlane's belongings, and remove the finalizers that hold it
description:
  - For objects that their operator does not release. A K-ORC object or a Secret loses only K-ORC's
    finalizers. Each result is text for a message, and empty if there is nothing to name.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  group:
    description:
      - V(korc) is every K-ORC object of the plane's own. The identity service and its endpoint stay in Keystone.
      - V(logins) are the two Secrets that K-ORC logs in with.
      - V(stranded) is what would hold the plane's namespace once that is being deleted.
      - The others are as in M(smalt.openstack.plane_teardown).
    type: str
    required: true
    choices: [registration_children, korc, logins, push_secrets, stranded]
"""

EXAMPLES = r"""
- name: Release the K-ORC objects
  smalt.openstack.plane_release:
    group: korc
"""

RETURN = r"""
released:
  description: The objects that lost a finalizer.
  type: str
  returned: unless the step stopped
orphaned:
  description: Those whose row stays behind in Keystone.
  type: str
  returned: unless the step stopped
paths:
  description: The OpenBao paths that were not purged.
  type: str
  returned: unless the step stopped
"""
