"""Documentation and arguments. The action plugin of the same name does the work."""

DOCUMENTATION = r"""
module: cron_job
short_description: (Internal) Apply a CronJob and report on its newest finished run
description:
  - Applies the CronJob as M(smalt.openstack.apply) does, and looks at the Jobs that it controls.
extends_documentation_fragment:
  - smalt.openstack.common
  - smalt.openstack.common.cluster
options:
  object:
    description: The CronJob.
    type: dict
    required: true
  metric:
    description: Count each finished run once under this metric.
    type: str
    choices: [ovn_db_sync]
    required: true
  counted_as:
    description: The CronJob's part in the name of the annotation that remembers the last counted run.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Schedule the comparison
  smalt.openstack.cron_job:
    object: "{{ cron_job }}"
    metric: ovn_db_sync
    counted_as: ovn-db-sync
"""

RETURN = r"""
failed_run:
  description: The name of the newest finished Job if it failed, or empty.
  type: str
  returned: unless the step stopped
new_run:
  description: Whether this pass is the first to see that Job finished.
  type: bool
  returned: unless the step stopped
"""
