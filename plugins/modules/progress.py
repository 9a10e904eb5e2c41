"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: progress
short_description: (Internal) Say that work goes on, or that only a person can help, without ending the step
description:
  - The resource gets the condition C(Reconciling) or C(Stalled), and so is not done. C(Ready) and the step's own
    condition stay as they are, and the next task runs.
  - It holds for this pass alone. The first pass that does not say it again removes the condition.
  - Of several causes M(smalt.openstack.finish) reports one. A stall comes first, then an error, then a wait.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  state:
    description: V(stalled) makes C(smalt apply), M(smalt.openstack.converge) and Flux fail without waiting longer.
    type: str
    choices: [reconciling, stalled]
    default: reconciling
  reason:
    description: The condition's reason, as one word.
    type: str
    required: true
  msg:
    description: The root cause.
    type: str
    required: true
  requeue:
    description: Seconds until the next pass, if nothing wakes it earlier.
    type: float
"""

EXAMPLES = r"""
- name: Stay unfinished while the cache is warming
  when: warming.state == 'running'
  smalt.openstack.progress:
    reason: CacheWarming
    msg: The Job {{ warming.name }} is filling the cache
"""

RETURN = r"""
step:
  description: The C(name), C(outcome) and C(msg) of the step so far.
  type: dict
  returned: always
"""
