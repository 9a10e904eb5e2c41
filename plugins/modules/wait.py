"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: wait
short_description: End the step with a false condition, unless what it waits for has happened
description:
  - It never sleeps. The pass ends, or in a group the step, and a later pass looks again.
  - The first entry of O(unless) that applies replaces the reason and the message.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.outcome
  - smalt.openstack.common.unless
options:
  until:
    description: Whether the wait is over. A null is not true.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Wait until both workers are available
  smalt.openstack.wait:
    until: "{{ applied.objects is smalt.openstack.available }}"
    reason: WaitingForWorkers
    msg: Waiting for the workers
    requeue: 10
"""

RETURN = r"""
step:
  description: The C(name), C(outcome) and C(msg) of the step so far.
  type: dict
  returned: always
"""
