"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: info
short_description: Tell what is running, and the root cause if something is not Ready
description:
  - Returns what C(smalt status -o json) prints. A resource that does not exist is no error, and is not ready.
extends_documentation_fragment: [smalt.openstack.common.standalone, smalt.openstack.common.connection]
attributes:
  check_mode:
    description: Only reads.
    support: full
  diff_mode:
    description: Changes nothing.
    support: N/A
options:
  kind:
    description: With O(name), the one resource to look at. Without them, all that no other resource owns.
    type: str
    choices: [ControlPlane, CredentialRotation, KeystoneService, Neutron, NeutronMetadataAgent]
  name:
    description: Its name.
    type: str
  all_namespaces:
    description: Whether to look in every namespace.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Look at the cloud
  smalt.openstack.info:
    kind: ControlPlane
    name: cloud
  register: cloud

- name: Stop with the cause
  when: not cloud.ready
  ansible.builtin.fail:
    msg: "{{ cloud.resources | map(attribute='cause') }}"
"""

RETURN = r"""
ready:
  description: Whether any resource was found, and all are ready.
  type: bool
  returned: success
done:
  description: Whether, on top of that, none is reconciling or stalled.
  type: bool
  returned: success
resources:
  description: One entry for each resource.
  type: list
  elements: dict
  returned: success
  contains:
    ready:
      description: Whether it is Ready, and nothing below it has broken since.
      type: bool
    progress:
      description: V(done), V(reconciling), V(stalled) or V(suspended).
      type: str
    cause:
      description:
        - Null when done. Else the C(apiVersion), C(kind), C(namespace), C(name) and C(cluster) of the deepest
          failing object, its C(state), C(reason), C(message) and C(since), and C(next), which says what to do.
      type: dict
    operator:
      description: The operator that reconciles it. Empty for none, and null if this user may not list Leases.
      type: str
    tree:
      description:
        - The resource, with the fields of a cause but for C(next), and with C(paused), C(suspended) and C(children).
      type: dict
    notices:
      description: What a person should know although it may be done, such as a field that Smalt does not know.
      type: list
gaps:
  description: What could not be looked at.
  type: list
  elements: str
  returned: success
"""
