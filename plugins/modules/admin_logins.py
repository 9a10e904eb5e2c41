"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: admin_logins
short_description: (Internal) Write the Secrets with which K-ORC logs in as a ControlPlane's admin
description:
  - Reads the admin password on the cluster that holds it, and the CA bundle if the plane names one. Waits with
    reason C(WaitingForAdminPassword) or C(WaitingForCABundle) before it writes anything.
  - Writes C(<plane>-admin-password-cloud), and C(<plane>-admin-app-credential) with a value that is generated once
    for each mint. Its clouds.yaml keeps a superseded credential until the next is proven. While there is none that
    K-ORC could use, it has the password.
  - A plane that has neither that Secret nor its ApplicationCredential first takes back a credential in the store
    that still works. It also releases the K-ORC objects that a predecessor has stranded.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
"""

EXAMPLES = r"""
- name: Write the admin's clouds.yaml
  smalt.openstack.admin_logins:
    cluster: ""
  register: logins
"""

RETURN = r"""
password_digest:
  description: The digest of the admin password, under the plane's key.
  type: str
  returned: unless the step stopped
content:
  description:
    - The C(digest), C(ca_digest) and C(remote_keys) of the credential's Secret, for its round trip through the
      store.
  type: dict
  returned: unless the step stopped
"""
