"""Set a condition, and say how the pass goes on."""

from typing import Any

from ..module_utils.api.resources import Manifest
from ..module_utils.engine.outcomes import Outcome, first_case, report
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(
        self, run: Pass, holds: bool, otherwise: Manifest | None, unless: list[Manifest], **when_true: Any
    ) -> None:
        condition = when_true.pop("type")
        # A null argument counts as not given, and this one's default is true.
        holds = holds and self._task.args.get("holds", True) is not None
        usual = Outcome(True, **when_true) if holds else Outcome(False, **(otherwise or {}))
        report(run, condition, first_case(unless) or usual)
