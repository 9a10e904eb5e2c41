"""One line for each step of a pass, for a person at a terminal."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ansible import constants
from ansible.plugins.callback import CallbackBase

from ..plugin_utils.inventory import host_label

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


@dataclass
class _Unprinted:
    """A host's step so far."""

    step: dict[str, str] = field(default_factory=dict)
    changed: bool = False
    diffs: list[dict[str, str]] = field(default_factory=list)


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "smalt.openstack.steps"

    def __init__(self) -> None:
        super().__init__()
        self._hosts: defaultdict[str, _Unprinted] = defaultdict(_Unprinted)

    def v2_playbook_on_task_start(self, task: Any, is_conditional: bool) -> None:
        if task.action == "smalt.openstack.finish":
            self._print_all()

    def v2_runner_on_ok(self, result: Any) -> None:
        values, host = result.result, result.host.name
        self._handle_warnings(values)
        if step := values.get("step"):
            if step["name"] != self._hosts[host].step.get("name"):
                self._print_step(host)
            self._hosts[host].step = step
            self._hosts[host].changed |= values.get("changed", False)
        self._hosts[host].diffs += values.get("diff", ())

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._print_step(result.host.name)
        self._print(result.host.name, str(result.result.get("msg", "")), "failed")

    def v2_playbook_on_stats(self, stats: Any) -> None:
        self._print_all()

    def _print_all(self) -> None:
        for host in list(self._hosts):
            self._print_step(host)

    def _print_step(self, host: str) -> None:
        unprinted = self._hosts.pop(host, _Unprinted())
        if step := unprinted.step:
            outcome = "changed" if unprinted.changed and step["outcome"] == "done" else step["outcome"]
            self._print(host, f"{outcome:8} {step['name']:20} {step['msg']}".rstrip(), outcome)
        if unprinted.diffs:
            self._display.display(host_label(host) + self._get_diff(unprinted.diffs))  # type: ignore[no-untyped-call]

    def _print(self, host: str, line: str, outcome: str) -> None:
        self._display.display(host_label(host) + line, color=getattr(constants, _COLOURS[outcome]))
