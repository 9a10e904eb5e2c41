"""Documentation, and so arguments, that several modules share."""


class ModuleDocFragment:
    DOCUMENTATION = r"""
author: The Smalt authors
options: {}
attributes:
  action:
    description: Runs on the controller, with the kubeconfig that M(smalt.openstack.begin) chose.
    support: full
  check_mode:
    description: Stores nothing. Planned writes enter an overlay that later reads of the pass see.
    support: full
  diff_mode:
    description: Shows each object that changes, with Secret values and their digests hidden.
    support: full
  idempotent:
    description: Sends no write when nothing would change.
    support: full
notes:
  - Runs between M(smalt.openstack.begin) and M(smalt.openstack.finish).
  - A wait or an error does not fail the task. It is recorded in the pass, shown in the result's C(step), and sets the
    fact C(smalt_stopped), on which the playbook skips what follows. M(smalt.openstack.finish) fails if a step did.
"""

    CLUSTER = r"""
options:
  cluster:
    description:
      - The name of the cluster to work on. The empty string is the management cluster, which holds the resource.
      - By default, the cluster that holds the resource's children, as its C(spec.targetClusterRef) says.
    type: str
  on_error:
    description: How an error shows on the step's condition. Without it, the condition keeps its value.
    type: dict
    suboptions:
      reason:
        description: The reason for the false condition.
        type: str
      rejected_reason:
        description: The reason to use instead when the API server refuses an object as invalid.
        type: str
      prefix:
        description: Words to put before the error.
        type: str
"""

    GATE = r"""
options:
  gate:
    description: Turn the step's condition false and end the step, unless every object is in a given state.
    type: dict
    suboptions:
      until:
        description:
          - V(ready) needs a true C(Ready) condition, V(available) suits a Deployment or a DaemonSet,
            and V(accepted) an HTTPRoute. A status of an older generation never counts.
        type: str
        choices: [present, ready, available, accepted]
        required: true
      reason:
        description: The condition's reason while waiting.
        type: str
        required: true
      msg:
        description: The condition's message while waiting.
        type: str
        required: true
      requeue:
        description: Seconds until the next pass, if nothing wakes it earlier.
        type: float
"""

    BOOTSTRAP = r"""
options: {}
author: The Smalt authors
requirements:
  - hvac and the other Python libraries in the collection's C(meta/ee-requirements.txt), on the controller
attributes:
  action:
    description: Runs on the controller.
    support: full
  check_mode:
    description: Stores nothing, and reports what would change.
    support: full
  diff_mode:
    description: Shows each thing as it is and as it should be, without secret values.
    support: full
  idempotent:
    description: Reports no change once all is in place.
    support: full
notes:
  - Runs between M(smalt.openstack.bootstrap_needs), registered as C(smalt_needs), and
    M(smalt.openstack.bootstrap_verdict).
  - Logs in with the controller's E(BAO_ADDR), E(BAO_TOKEN) and the other variables that C(bao) reads.
  - What exists and differs is left for the verdict to name, unless the run overwrites.
  - With the variable C(smalt_rehearsal) true, it stores and reports nothing, and only gathers what would stop it.
"""
