"""Report a ControlPlane's services and its upgrade."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.upgrade.directions import NO_UPGRADE
from ..module_utils.controlplane.upgrade.reporting import report
from ..module_utils.engine.course import Step
from ..module_utils.engine.run import Pass
from ..module_utils.engine.state import PassState
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    ignores_stop = True

    def step(self, state: PassState) -> Step:
        return Step()

    def perform(self, run: Pass, upgrade: Manifest | None) -> None:
        if not run.state.is_idle:
            report(run, upgrade or NO_UPGRADE)
