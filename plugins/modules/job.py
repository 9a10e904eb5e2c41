"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: job
short_description: Run a Job once for each pod template
description:
  - Creates the Job if it is absent, and replaces it when its pod template or O(acts_on) differs from the wanted one.
    Deleting a failed Job by hand retries it.
  - A Job that is at work is left alone until it ends. One whose pod cannot start is not waited for.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  object:
    description: The Job.
    type: dict
    required: true
  acts_on:
    description:
      - What the Job works on, where the pod template does not say, such as the address of a database.
      - It is stored in the annotation C(smalt/acts-on), so it must hold no secret.
    type: str
  metric:
    description: Count each finished run once under this metric.
    type: str
    choices: [db_sync]
  counted_as:
    description: The Job's part in the name of the annotation that remembers the last counted run.
    type: str
  moment:
    description: Internal. Do not create the Job until the site's hook before this moment has run.
    type: str
    choices: [migration]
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
is_new:
  description: Internal. Whether the site's hook before O(moment) is due.
  type: bool
  returned: unless the step stopped
occasion:
  description: Internal. The occasion for the hooks of O(moment).
  type: str
  returned: unless the step stopped
failure:
  description: Why it failed and where its log is, or empty.
  type: str
  returned: unless the step stopped
"""
