"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: backing_services
short_description: (Internal) Create and size a ControlPlane's MariaDB, Memcached and RabbitMQ
description:
  - Creates what is missing and keeps the sizing of what the plane owns. An instance that someone else created is
    used and never written. Storage is set only on creation.
  - RabbitMQ shrinks only by being recreated empty, which needs the annotation C(c5c3.io/allow-messaging-recreate).
  - An error fails the step with reason C(MariaDBError), C(MemcachedError) or C(RabbitMQError).
extends_documentation_fragment:
  - smalt.openstack.common
options:
  instances:
    description: The C(backing_services) of M(smalt.openstack.plane_layout).
    type: list
    elements: dict
    required: true
"""

EXAMPLES = r"""
- name: Create and size the backing services
  smalt.openstack.backing_services:
    instances: "{{ smalt_plane.backing_services }}"
"""

RETURN = r"""
pending:
  description: The instances that are not ready.
  type: list
  returned: unless the step stopped
"""
