"""Ask a credential's controller to replace it."""

from ..module_utils.api.controlplane.defaulting import default
from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.identity.nudging import is_outdated, nudge
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, target: Manifest, requested: bool, plane: Manifest | None
    ) -> Result:
        due = (plane is not None and is_outdated(run, target, default(plane))) or requested
        return {"due": due, "nudged": due and nudge(run, run.cluster(cluster), target, once=requested)}
