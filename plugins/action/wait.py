"""End the step with a false condition, unless what it waits for has happened."""

from typing import Any

from ..module_utils.api.resources import Manifest
from ..module_utils.engine.outcomes import Outcome, first_case, report
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(self, run: Pass, until: bool, unless: list[Manifest], **waiting: Any) -> None:
        condition = waiting.pop("type")
        if not until:
            report(run, condition, first_case(unless) or Outcome(False, **waiting))
