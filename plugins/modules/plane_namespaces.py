"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: plane_namespaces
short_description: (Internal) Create or verify the namespaces of a ControlPlane's services
description:
  - A managed namespace is created with the plane's labels and UID, and an existing one is never taken over. Any
    other is only read. A namespace on a target cluster is needed on the management cluster too.
  - Once a target cluster resolves, the plane gets the finalizer C(openstack.c5c3.io/remote-children). One that does
    not resolve gets no namespace on either side, and the step waits with reason C(TargetClusterUnavailable).
  - An error fails the step with reason C(NamespaceError).
extends_documentation_fragment:
  - smalt.openstack.common
options:
  namespaces:
    description: The C(namespaces) of M(smalt.openstack.plane_layout).
    type: list
    elements: dict
    required: true
"""

EXAMPLES = r"""
- name: Create or verify the namespaces
  smalt.openstack.plane_namespaces:
    namespaces: "{{ smalt_plane.namespaces }}"
"""

RETURN = r"""
unusable:
  description: The C(name), C(cluster), C(recorded_uid) and C(state) of each namespace that cannot be used. The
    state is missing, terminating, unlabelled, unmarked or marked_by_another.
  type: list
  returned: unless the step stopped
"""
