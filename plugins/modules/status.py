"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: status
short_description: Set status fields, emit an event, or stop the step
description:
  - Nothing is sent at once. M(smalt.openstack.finish) writes the status and then the events.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  fields:
    description: Top-level fields of the status. A null removes a field.
    type: dict
    default: {}
  event:
    description: An event to emit. The role must make sure that this is a transition, or every pass will emit it.
    type: dict
    suboptions:
      type:
        description: The event type.
        type: str
        choices: [Normal, Warning]
        default: Normal
      reason:
        description: The reason.
        type: str
        required: true
      msg:
        description: The message.
        type: str
        required: true
      once:
        description: A name. Of the events with this name only the first is emitted, as far as the caller's memo knows.
        type: str
  then:
    description: How the pass goes on, as in M(smalt.openstack.condition).
    type: str
    choices: [proceed, end_step, end_pass, wait, fail]
    default: proceed
  msg:
    description: What is awaited, or what failed.
    type: str
    default: ""
  requeue:
    description: Seconds until the next pass, if nothing wakes it earlier.
    type: float
"""

EXAMPLES = r"""
- name: Publish the endpoint
  smalt.openstack.status:
    fields:
      endpoint: http://neutron.openstack.svc.cluster.local:9696
"""

RETURN = r"""
fields:
  description: All status fields as they now stand, conditions aside.
  type: dict
  returned: always
"""
