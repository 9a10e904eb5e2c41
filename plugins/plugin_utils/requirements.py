"""Ansible's usual message for a missing Python library, from the actions that a playbook begins with."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ansible.module_utils.basic import missing_required_lib
from ansible.plugins.action import ActionBase

from .importing import importing_quickly

_LIBRARIES = ("jmespath", "kubernetes", "requests", "urllib3")


def first_action(name: str, *more_libraries: str) -> type[ActionBase]:
    """The action in this package's module of that name. Were its import to fail, Ansible would blame the module."""
    missing = [library for library in (*more_libraries, *_LIBRARIES) if find_spec(library) is None]

    class Refusal(ActionBase):
        _requires_connection = False

        def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
            return {"failed": True, "msg": missing_required_lib(", ".join(missing))}

    if missing:
        return Refusal
    with importing_quickly():
        # Ansible imports an action in its main process, which has the terminal and outlasts each task's worker.
        import_module("..module_utils.kube.shared_logins", __package__).share_with_forks()
        action: type[ActionBase] = import_module(f".{name}", __package__).ActionModule
    return action
