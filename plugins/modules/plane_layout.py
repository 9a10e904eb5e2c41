"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_layout
short_description: Work out where everything of a ControlPlane lives
description:
  - Reads the services' resources, to learn which of them must keep its release.
  - Names the services that keep running without a block in the condition C(UndeclaredServices).
  - Register the result as C(smalt_plane), which is where the roles look for it.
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
  description: Each service, with the shared fields and sizing of its child as C(spec).
  type: dict
  returned: unless the step stopped
upgrade:
  description: The C(phase) of an upgrade, and the service that is C(due).
  type: dict
  returned: always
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
