"""One line for each step of a pass, for a person at a terminal."""

from typing import Any

from ansible import constants
from ansible.plugins.callback import CallbackBase

DOCUMENTATION = r"""
name: steps
type: stdout
short_description: Print one line for each step of a Smalt pass
description:
  - Shows whether each step is done, changed something, is waiting or failed, with its message, and leaves out the
    tasks. With C(--diff) it also prints the diffs.
  - Choose it with C(ANSIBLE_STDOUT_CALLBACK=smalt.openstack.steps).
author: The Smalt authors
"""

_COLOURS = {"done": "COLOR_OK", "changed": "COLOR_CHANGED", "waiting": "COLOR_SKIP", "failed": "COLOR_ERROR"}


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "smalt.openstack.steps"

    def __init__(self) -> None:
        super().__init__()
        self._step: dict[str, str] = {}
        self._changed = False
        self._diffs: list[dict[str, str]] = []

    def v2_playbook_on_task_start(self, task: Any, is_conditional: bool) -> None:
        if task.action == "smalt.openstack.finish":
            self._print_step()

    def v2_runner_on_ok(self, result: Any) -> None:
        values = result.result
        self._handle_warnings(values)
        if step := values.get("step"):
            if step["name"] != self._step.get("name"):
                self._print_step()
            self._step, self._changed = step, self._changed or values.get("changed", False)
        self._diffs += values.get("diff", ())

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._print_step()
        self._display.display(str(result.result.get("msg", "")), color=getattr(constants, _COLOURS["failed"]))

    def v2_playbook_on_stats(self, stats: Any) -> None:
        self._print_step()

    def _print_step(self) -> None:
        if self._step:
            outcome = "changed" if self._changed and self._step["outcome"] == "done" else self._step["outcome"]
            line = f"{outcome:8} {self._step['name']:20} {self._step['msg']}".rstrip()
            self._display.display(line, color=getattr(constants, _COLOURS[outcome]))
        if self._diffs:
            self._display.display(self._get_diff(self._diffs))  # type: ignore[no-untyped-call]
        self._step, self._changed, self._diffs = {}, False, []
