"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: db_connection
short_description: (Internal) Derive the database URL into a Secret
description:
  - Reads the credentials, builds the SQLAlchemy URL and writes it under the key C(connection). Waits with reason
    C(WaitingForDBCredentials) while the user or password is missing or empty.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  name:
    description: The Secret to write.
    type: str
    required: true
  database:
    description: The resource's C(spec.database).
    type: dict
    required: true
  tls_directory:
    description: Where the pods mount the TLS files of the database.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Derive the connection Secret
  smalt.openstack.db_connection:
    name: neutron-db-connection
    database: "{{ smalt_cr.spec.database }}"
    tls_directory: /etc/neutron-db-tls/
"""

RETURN = r"""
digest:
  description: The keyed digest of what was written, for a rollout annotation.
  type: str
  returned: unless the step stopped
"""
