"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_teardown
short_description: (Internal) Delete one group of a ControlPlane's belongings
description:
  - Deletes only what the plane owns, and says what is still there. Its data stays unless it is annotated
    C(smalt/drop-database).
  - Drops the conditions that report an earlier pass's wait.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  group:
    description:
      - V(registrations) are the KeystoneServices that the plane projects, and V(registration_children) their K-ORC
        and External Secrets objects.
      - V(services_elsewhere) are the services in namespaces of their own, with their backends and OpenBao.
        V(keystone), V(message_bus) and V(openbao), with its Barbican, are those beside the plane.
      - V(schema_users) are all services beside a plane that drops its data, and their Databases.
      - V(labelled) is whatever still carries the plane's ownership labels on the management cluster.
    type: str
    required: true
    choices:
      - registrations
      - registration_children
      - push_secrets
      - services_elsewhere
      - keystone
      - message_bus
      - openbao
      - schema_users
      - labelled
  awaiting:
    description:
      - Which of them count as remaining. V(purges) are PushSecrets whose store is still there.
    type: str
    choices: [all, purges]
    default: all
  deadline:
    description:
      - Seconds after the plane's deletion began from which the remaining objects count as stalled, once each has been
        terminating for 30 seconds itself.
    type: float
    default: 420
"""

EXAMPLES = r"""
- name: Delete the registrations
  smalt.openstack.plane_teardown:
    group: registrations
    deadline: 120
"""

RETURN = r"""
remaining:
  description: The objects that are still there, for a message.
  type: str
  returned: unless the step stopped
waiting:
  description: Whether some remain, and are not stalled.
  type: bool
  returned: unless the step stopped
stalled:
  description: Whether some remain past the deadline.
  type: bool
  returned: unless the step stopped
"""
