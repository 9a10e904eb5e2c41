"""Ansible imports this before any action, so a missing library gets its usual message and no traceback."""

from importlib.util import find_spec

from ansible.errors import AnsibleError
from ansible.module_utils.basic import missing_required_lib

for _library in ("jmespath", "kubernetes", "requests", "urllib3"):
    if find_spec(_library) is None:
        raise AnsibleError(missing_required_lib(_library))
