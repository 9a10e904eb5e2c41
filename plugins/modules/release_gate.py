"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: release_gate
short_description: (Internal) Decide what the requested release needs
description:
  - Compares the requested release and image with the resource's status. A release that does not parse, a downgrade,
    a skipped release, a bump with an unchanged image and a change of target during an upgrade each fail the step,
    with a condition and an event. An image tag that names another release waits.
  - An abort is noted in the annotation C(smalt/schema-expanded-for), until that release is installed.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.unless
options:
  release:
    description: The requested release.
    type: str
    required: true
  image:
    description: The requested image.
    type: dict
    required: true
"""

EXAMPLES = r"""
- name: Decide between a plain sync and an upgrade
  smalt.openstack.release_gate:
    release: "{{ smalt_cr.spec.openStackRelease }}"
    image: "{{ smalt_cr.spec.image }}"
"""

RETURN = r"""
need:
  description: sync, start (an upgrade), abort, or the phase of the upgrade that is under way.
  type: str
  returned: unless the step stopped
image:
  description: The reference of the requested image.
  type: str
  returned: unless the step stopped
expanded_for:
  description: The release that an aborted upgrade may have expanded the schema for, or an empty string.
  type: str
  returned: unless the step stopped
path:
  description: The two releases of the upgrade, for messages.
  type: str
  returned: unless the step stopped
"""
