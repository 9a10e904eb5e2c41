"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: finish
short_description: End a pass and write the status
description:
  - Works out C(Ready), writes the status if it changed, sends the events and releases the Lease. It prints one line
    that says how the pass ended.
  - While the resource is not done it has the condition C(Reconciling) or C(Stalled), with the root cause.
  - C(Ready) needs the condition of each step in the kind's stock playbook. A pass that has left one of those steps out
    never turns it true, and does not move C(observedGeneration).
  - It succeeds when the pass is done or waiting, and fails when a step failed or the spec is invalid.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  ready_when:
    description: Further conditions that C(Ready) needs.
    type: list
    elements: str
    default: []
  fields:
    description: Top-level status fields to set however the pass ended, unless it is paused. A null removes a field.
    type: dict
    default: {}
  keep_status:
    description: Leave the stored status as it is, apart from C(Reconciling) and C(Stalled).
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Write the status
  smalt.openstack.finish:
"""

RETURN = r"""
record:
  description:
    - The record of the pass. C(outcome) is done, waiting, failed, invalid, paused, suspended, refused or gone.
    - Unless it is done, C(progress) holds C(Reconciling) or C(Stalled), the reason and the message.
    - Also C(msg), C(ready), C(requeue) in seconds, C(errors), C(conditions), C(steps), C(changes), C(events),
      C(diffs),
      C(warnings), C(job_runs), C(reads) and the opaque C(memo).
  type: dict
  returned: success; a pass that fails writes it only to the record file
"""
