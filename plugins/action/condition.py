"""Set a condition, and say how the pass goes on."""

from typing import Any

from ..module_utils.api.resources import Manifest
from ..module_utils.kube.outcomes import Outcome, report
from ..module_utils.kube.run import Pass
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(
        self, run: Pass, holds: bool, otherwise: Manifest | None, unless: list[Manifest], **when_true: Any
    ) -> None:
        condition = when_true.pop("type")
        case = next((case for case in unless if case.pop("applies")), None)
        if case is None:
            case = {"status": True, **when_true} if holds else {"status": False, **(otherwise or {})}
        report(run, condition, Outcome(**case))
