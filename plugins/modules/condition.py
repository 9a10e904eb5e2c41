"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: condition
short_description: Set a condition, and say how the pass goes on
description:
  - The first entry of O(unless) that applies decides. If none does, O(holds) decides between the true condition and
    O(otherwise). A task that only waits uses M(smalt.openstack.wait).
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.outcome
  - smalt.openstack.common.unless
options:
  holds:
    description: Whether the condition is true. A null is not.
    type: bool
    default: true
  otherwise:
    description: The false condition to set when O(holds) is false.
    type: dict
    suboptions:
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

EXAMPLES = r"""
- name: Report the workers
  smalt.openstack.condition:
    reason: WorkersReady
    msg: The workers are available
"""

RETURN = r"""
step:
  description: The C(name), C(outcome) and C(msg) of the step so far.
  type: dict
  returned: always
"""
