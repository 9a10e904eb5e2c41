"""Let a ControlPlane's upgrade go on."""

from ..module_utils.api.release import parse
from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.upgrade.moments import abandoned
from ..module_utils.controlplane.upgrade.stages import ROLLING_BACK
from ..module_utils.engine import hooks
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, upgrade: Manifest) -> Result:
        if upgrade["phase"] == ROLLING_BACK:
            hooks.forget(run, abandoned(run, parse(run.cr["spec"]["openStackRelease"])))
        return {"moves": upgrade["due"]}
