"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: site_hook
short_description: (Internal) Keep track of one of the site's hooks
description:
  - The variable C(smalt_hook) names the hook. Without a point, it is the step's.
extends_documentation_fragment:
  - smalt.openstack.common
options:
  edge:
    description:
      - V(enter) tells whether the hook is due, V(leave) remembers its success, and V(fail) fails the step.
      - V(reopen) lets the pass go on within a step that has ended as done.
      - V(abandon) ends the occasion without the hook after it.
    type: str
    choices: [enter, leave, fail, reopen, abandon]
    required: true
  occasion:
    description: For a moment's hook, what it runs once for.
    type: str
  task:
    description: The name of the task that failed.
    type: str
    default: ""
  msg:
    description: Why it failed.
    type: str
    default: ""
"""

EXAMPLES = r"""
- name: Ask whether the hook is due
  smalt.openstack.site_hook:
    edge: enter
"""

RETURN = r"""
due:
  description: Whether the hook is to run.
  type: bool
  returned: on entering
"""
