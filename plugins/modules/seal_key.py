"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: seal_key
short_description: (Internal) Keep the static seal key of an OpenBaoCluster
description:
  - Before the instance exists, generates the Secret C(<instance>-unseal-key) unless it has a key. Afterwards, makes
    the instance the Secret's owner. Call it on both sides of applying the instance.
  - Never replaces a key, and fails instead of generating one for an instance that exists.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  instance:
    description: The OpenBaoCluster's name.
    type: str
    required: true
  namespace:
    description: Its namespace.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Store the seal key
  smalt.openstack.seal_key:
    cluster: ""
    namespace: openstack
    instance: cloud-barbican-bao
"""

RETURN = r"""
step:
  description: The C(name), C(outcome) and C(msg) of the step so far.
  type: dict
  returned: always
"""
