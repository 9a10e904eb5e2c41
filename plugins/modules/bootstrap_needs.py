"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: bootstrap_needs
short_description: (Internal) Work out what the planes in a file need of OpenBao
description:
  - Validates the files as C(smalt apply) does, and reads mounts, roles, accounts and paths off the objects that
    each ControlPlane's roles render. A store is looked for in the files, and then in the cluster.
  - A target cluster must have the store too, with an auth mount of its own.
  - Fails unless OpenBao answers, is unsealed and accepts the token. It stores nothing.
extends_documentation_fragment: [smalt.openstack.common.bootstrap, smalt.openstack.common.connection]
options:
  files:
    description: YAML or JSON files, or folders of them. Their text is never a template.
    type: list
    elements: str
    required: true
  on_difference:
    description: What the later modules do about a mount, role or policy that exists and differs.
    type: str
    choices: [stop, keep, overwrite]
    default: stop
"""

EXAMPLES = r"""
- name: Work out what the planes need
  smalt.openstack.bootstrap_needs:
    files: [cloud.yaml]
  register: smalt_needs
"""

RETURN = r"""
planes:
  description: Each plane, as C(namespace/name).
  type: list
  returned: success
services:
  description: The services that have paths in the key-value store.
  type: list
  returned: success
kv_mounts:
  description: The C(path) of each key-value store.
  type: list
  returned: success
database_mounts:
  description: The C(path) of each database engine.
  type: list
  returned: success
auth_mounts:
  description: The C(path) of each Kubernetes auth method.
  type: list
  returned: success
servers:
  description: For each of the management cluster's, where that reaches OpenBao.
  type: dict
  returned: success
targets:
  description: The target clusters' auth methods, as M(smalt.openstack.openbao_token_review) takes them.
  type: list
  returned: success
store_policies:
  description: The stores' policies, as M(smalt.openstack.openbao_policies) takes them.
  type: list
  returned: success
store_roles:
  description: The stores' roles, as M(smalt.openstack.openbao_auth_roles) takes them.
  type: list
  returned: success
database_policies:
  description: The dynamic logins' policies, in the same form.
  type: list
  returned: success
database_roles:
  description: The dynamic logins' roles, as M(smalt.openstack.openbao_auth_roles) takes them.
  type: list
  returned: success
databases:
  description: The MariaDBs, as M(smalt.openstack.openbao_databases) takes them.
  type: list
  returned: success
admin_passwords:
  description: The admin passwords, as M(smalt.openstack.openbao_passwords) takes them.
  type: list
  returned: success
static_logins:
  description: The Static database logins, in the same form.
  type: list
  returned: success
settings:
  description: This module's options, which the later modules follow.
  type: dict
  returned: success
notes:
  description: The warnings.
  type: list
  returned: success
"""
