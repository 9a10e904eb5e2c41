"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: registration_namespaces
short_description: (Internal) Find the namespaces whose KeystoneServices need a tenant store
description:
  - A namespace that is no longer allowed but still holds a KeystoneService is in neither list, so its store stays.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  allowed:
    description: The namespaces from which the ControlPlane takes registrations.
    type: list
    elements: str
    default: []
  occupied:
    description: The ControlPlane's own and its services' namespaces, which have a store in any case.
    type: list
    elements: str
    required: true
"""

EXAMPLES = r"""
- name: Find the registering namespaces
  smalt.openstack.registration_namespaces:
    cluster: ""
    allowed: [dns]
    occupied: [openstack]
"""

RETURN = r"""
present:
  description: Where a store is needed, as M(smalt.openstack.tenant_stores) takes it.
  type: list
  returned: unless the step stopped
absent:
  description: Where the plane has a store that nothing needs, in the same form.
  type: list
  returned: unless the step stopped
"""
