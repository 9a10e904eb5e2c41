"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: horizon_login
short_description: (Internal) Work out Horizon's login page from Keystone's identity backends
description:
  - Each ready OIDC backend becomes a single sign-on choice, and a ready LDAP backend adds the domain field. While
    backends of a type exist and none is ready, the Horizon keeps what it has. Whatever is left out gives a warning.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  keystone:
    description: Keystone, as M(smalt.openstack.plane_layout) describes a service.
    type: dict
    required: true
  horizon:
    description: Horizon, in the same form.
    type: dict
    required: true
"""

EXAMPLES = r"""
- name: Work out the login page
  smalt.openstack.horizon_login:
    cluster: ""
    keystone: "{{ smalt_plane.services.keystone }}"
    horizon: "{{ smalt_plane.services.horizon }}"
"""

RETURN = r"""
spec:
  description: Those of the Horizon's C(websso) and C(multiDomain) blocks that it is to have.
  type: dict
  returned: unless the step stopped
"""
