"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: openbao_databases
short_description: (Internal) Register MariaDBs and their dynamic logins with the database engine
description:
  - Each login gets a connection as root, and a role whose users have all rights on its schemas and no others.
  - Where the MariaDB does not exist yet, creates its root Secret, and the namespace if that is the plane's or in
    the files. The connection is verified only if the MariaDB is Ready.
extends_documentation_fragment: [smalt.openstack.common.bootstrap]
options:
  databases:
    description: The MariaDBs.
    type: list
    elements: dict
    required: true
    suboptions:
      plane:
        description: The C(namespace) and C(name) of the ControlPlane.
        type: dict
        required: true
      cluster:
        description: The target cluster, if any.
        type: str
        default: ""
      namespace:
        description: The MariaDB's namespace.
        type: str
        required: true
      managed_namespace:
        description: Whether the plane creates and deletes that namespace.
        type: bool
        default: false
      name:
        description: The MariaDB's name.
        type: str
        required: true
      logins:
        description: Its logins.
        type: list
        elements: dict
        required: true
        suboptions:
          mount:
            description: The engine's path.
            type: str
            required: true
          name:
            description: The name of the connection and the role.
            type: str
            required: true
          schemas:
            description: The schemas.
            type: list
            elements: str
            required: true
  addresses:
    description: Where OpenBao reaches a MariaDB, as C([NAMESPACE=]HOST:PORT). By default at its Service.
    type: list
    elements: str
    default: []
  lease:
    description: How long a login lasts.
    type: dict
    required: true
    suboptions:
      seconds:
        description: Without renewal.
        type: int
        required: true
      max_seconds:
        description: At most.
        type: int
        required: true
"""

EXAMPLES = r"""
- name: Register the databases
  smalt.openstack.openbao_databases:
    databases: "{{ smalt_needs.databases }}"
    lease: {seconds: 172800, max_seconds: 259200}
"""

RETURN = r"""
changes:
  description: The C(action) and C(subject) of each change or difference, with the text C(before) and C(after).
  type: list
  elements: dict
  returned: always
"""
