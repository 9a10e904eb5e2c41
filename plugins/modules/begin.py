"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: begin
short_description: Begin a pass over one resource
description:
  - Reads the resource, fills in its defaults and validates it, so a pass is safe where no webhook ran. An invalid
    spec gives C(Ready=False) with reason C(InvalidSpec) and stops the pass before any child is touched.
  - Outside the operator and outside check mode it takes a Lease for the resource. It refuses while an operator is
    responsible for the resource, unless that is annotated C(smalt/paused=true).
  - The variable C(smalt_site), or else E(SMALT_SITE), names the site's folder. A site other than the operator's is
    refused, unless C(smalt_force_site) is true.
  - Register the result as C(smalt_cr), which is where the roles look for it.
  - Sets the facts C(smalt_stopped), which is empty, the name of a step that has ended, or V(pass); and
    C(smalt_holds), the condition types that are true now.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.connection
options:
  kind:
    description: The kind of the resource.
    type: str
    required: true
  name:
    description: Its name. By default the variable C(smalt_name).
    type: str
  seed_file:
    description:
      - Check mode only. A manifest file whose objects are read in place of the stored ones, to preview an edit
        before it is applied.
      - By default the variable C(smalt_file).
    type: str
  record_file:
    description: Where to write the record of the pass, as JSON. By default the variable C(smalt_record_file).
    type: str
  memo:
    description: The C(memo) of the last record for this resource. By default the variable C(smalt_memo).
    type: str
"""

EXAMPLES = r"""
- name: Read, default and validate the Neutron
  smalt.openstack.begin:
    kind: Neutron
    namespace: openstack
    name: neutron
  register: smalt_cr
"""

RETURN = r"""
kind:
  description: The kind.
  type: str
  returned: success
name:
  description: The name.
  type: str
  returned: success
namespace:
  description: The namespace.
  type: str
  returned: success
metadata:
  description: The metadata as stored.
  type: dict
  returned: success
spec:
  description: The spec, with its defaults.
  type: dict
  returned: success
status:
  description: The status as it was when the pass began.
  type: dict
  returned: success
deleting:
  description: Whether the resource is being deleted.
  type: bool
  returned: success
cluster:
  description: The cluster that holds its children; empty for the management cluster.
  type: str
  returned: success
settings:
  description: The operator's settings that affect rendering.
  type: dict
  returned: success
"""
