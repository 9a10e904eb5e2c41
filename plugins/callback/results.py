"""Each task's outcome as a line of JSON, for `smalt bootstrap`."""

import json
from typing import Any

from ansible.plugins.callback import CallbackBase

DOCUMENTATION = r"""
name: results
type: stdout
short_description: Print what each task of a bootstrap changed, as JSON
description:
  - Private. C(smalt bootstrap) follows its playbook through it.
author: The Smalt authors
"""


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "stdout"
    CALLBACK_NAME = "smalt.openstack.results"

    def v2_runner_on_ok(self, result: Any) -> None:
        self._print(result.result, "")

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._print(result.result, str(result.result.get("msg", "a task failed")))

    def _print(self, values: Any, error: str) -> None:
        outcome = {name: values.get(name, []) for name in ("planes", "changes", "notes")}
        self._display.display(json.dumps({**outcome, "error": error}))
