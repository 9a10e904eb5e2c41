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
  - A wait or an error does not fail the task. It is recorded in the pass and shown in the result's C(step). Smalt's
    modules then do nothing, and return empty values, until a step may run again. M(smalt.openstack.finish) fails if a
    step did.
"""

    STANDALONE = r"""
author: The Smalt authors
options: {}
requirements:
  - The Python libraries in the collection's C(meta/ee-requirements.txt), on the controller
attributes:
  action:
    description: Runs on the controller.
    support: full
  idempotent:
    description: Reports no change once all is as asked.
    support: full
"""

    CONNECTION = r"""
options:
  kubeconfig:
    description: The kubeconfig file. By default the variable C(smalt_kubeconfig), and then as for kubectl.
    type: str
  context:
    description: The kubeconfig context. By default the variable C(smalt_context).
    type: str
  namespace:
    description:
      - The namespace. By default the variable C(smalt_namespace). Only M(smalt.openstack.begin) needs one, and the
        others go on to the kubeconfig context's.
    type: str
notes:
  - C(module_defaults) for C(group/smalt.openstack.cluster) sets O(kubeconfig), O(context) and O(namespace) for all
    of Smalt's modules.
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

    OUTCOME = r"""
options:
  type:
    description: The condition type. By default the step's.
    type: str
  reason:
    description: The reason. Without one, the condition keeps its value.
    type: str
  msg:
    description: The message.
    type: str
    default: ""
  requeue:
    description: Seconds until the next pass, if nothing wakes it earlier.
    type: float
  event:
    description: Also emit an event of this type, if the condition differs from the stored one.
    type: str
    choices: [Normal, Warning]
  event_reason:
    description: The event's reason, if it is not the condition's.
    type: str
  fields:
    description: Top-level status fields to set along with the condition. A null removes a field.
    type: dict
  then:
    description:
      - How the pass goes on. V(proceed) runs the next task and V(end_step) the next step, while V(end_pass) skips
        all that is left. V(wait) and V(fail) end the pass, or in a group only the step.
      - By default a true condition proceeds and a false one waits.
    type: str
    choices: [proceed, end_step, end_pass, wait, fail]
"""

    UNLESS = r"""
options:
  unless:
    description: Cases that come first, in order. The first that applies is reported, and the module does nothing else.
    type: list
    elements: dict
    default: []
    suboptions:
      applies:
        description: Whether this case applies.
        type: bool
        required: true
      status:
        description: The status of the condition in this case.
        type: bool
        default: false
      reason:
        description: The reason. Without one, the condition keeps its value.
        type: str
      msg:
        description: The message.
        type: str
        default: ""
      requeue:
        description: Seconds until the next pass, if nothing wakes it earlier.
        type: float
      event:
        description: Also emit an event of this type, if the condition differs from the stored one.
        type: str
        choices: [Normal, Warning]
      event_reason:
        description: The event's reason, if it is not the condition's.
        type: str
      fields:
        description: Top-level status fields to set along with the condition. A null removes a field.
        type: dict
      then:
        description:
          - How the pass goes on. V(proceed) runs the next task and V(end_step) the next step, while V(end_pass)
            skips all that is left. V(wait) and V(fail) end the pass, or in a group only the step.
          - By default a true condition proceeds and a false one waits.
        type: str
        choices: [proceed, end_step, end_pass, wait, fail]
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
