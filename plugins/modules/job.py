"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: job
short_description: Run a Job once for each pod template
description:
  - Creates the Job if it is absent. A running Job is left alone, and a finished one is replaced when its pod
    template differs from the wanted one. Deleting a failed Job by hand retries it.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  object:
    description: The Job.
    type: dict
    required: true
  metric:
    description: Count each finished run once under this metric.
    type: str
    choices: [db_sync]
  counted_as:
    description: The Job's part in the name of the annotation that remembers the last counted run.
    type: str
"""

EXAMPLES = r"""
- name: Migrate the schema
  smalt.openstack.job:
    object: "{{ job }}"
    metric: db_sync
    counted_as: db-sync
"""

RETURN = r"""
name:
  description: The name of the Job.
  type: str
  returned: unless the step stopped
state:
  description: running, succeeded or failed.
  type: str
  returned: unless the step stopped
failure:
  description: Why it failed and where its log is, or empty.
  type: str
  returned: unless the step stopped
"""
