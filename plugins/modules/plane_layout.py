"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_layout
short_description: Work out where everything of a ControlPlane lives
description:
  - Reads nothing. Register the result as C(smalt_plane), which is where the roles look for it.
  - The result is private to this collection's roles; C(module_utils/controlplane/layout.py) describes its fields.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  profile:
    description: The SizingProfile that the ControlPlane refers to.
    type: dict
"""

EXAMPLES = r"""
- name: Lay out the plane
  smalt.openstack.plane_layout:
  register: smalt_plane
"""

RETURN = r"""
services:
  description: Each of the eight services, with the shared fields and sizing of its child as C(spec).
  type: dict
  returned: unless the step stopped
namespaces:
  description: The namespaces that services have to themselves.
  type: list
  returned: unless the step stopped
sizing:
  description: The resolved sizing.
  type: dict
  returned: unless the step stopped
backing_services:
  description: The managed MariaDB, Memcached and RabbitMQ instances.
  type: list
  returned: unless the step stopped
store_places:
  description: The namespaces that need a tenant store, each with its cluster.
  type: list
  returned: unless the step stopped
"""
