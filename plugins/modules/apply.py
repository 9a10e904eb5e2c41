"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: apply
short_description: Bring objects to a wanted state
description:
  - A forced server-side apply as C(cobaltcore-operator), in the order given. An apply that would change nothing is
    not sent. A null value counts as unset, and a missing namespace is the resource's own.
  - The objects may be of any kind that the cluster serves.
  - Each object gets the ownership labels, and an owner reference where one can work. An existing object with neither
    is refused, and so is one that another controller has. Secret values are refused too, because they would be
    Ansible variables.
  - The resource stays C(Reconciling) until each Deployment, DaemonSet and OpenStack service among them has rolled out.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
  - smalt.openstack.common.gate
  - smalt.openstack.common.unless
options:
  objects:
    description: The objects.
    type: list
    elements: dict
    required: true
  owned:
    description: Whether to mark the objects as owned by the resource.
    type: bool
    default: true
  adopt:
    description: Whether to take over an existing object that nobody controls.
    type: bool
    default: false
  preserve:
    description:
      - Dotted fields whose live value stays, such as V(spec.replicas) under an autoscaler. The given value is used
        on creation.
    type: list
    elements: str
    default: []
  recreate_on:
    description: Dotted fields that cannot be changed. If one differs, the object is deleted and created again.
    type: list
    elements: str
    default: []
"""

EXAMPLES = r"""
- name: Apply the Deployment and wait for it
  smalt.openstack.apply:
    objects: ["{{ deployment }}"]
    recreate_on: [spec.selector]
    gate:
      until: available
      reason: WaitingForDeployment
      msg: The Deployment is not yet available
      requeue: 10
"""

RETURN = r"""
objects:
  description: The objects as stored, with their status.
  type: list
  returned: unless the step stopped
"""
