"""Ask a credential's controller to replace it."""

from ..module_utils.api.controlplane.defaulting import default
from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.identity.nudging import follow_schedule, is_outdated, is_served, nudge, record_served
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        target: Manifest,
        owner: Manifest,
        requested: bool,
        interval_days: int | None,
        pre_rotation_days: int | None,
        grace_days: int | None,
    ) -> Result:
        lifetime = interval_days and interval_days - (pre_rotation_days or 0)
        is_old = follow_schedule(run, target, owner, lifetime)
        outdated = owner["kind"] == "ControlPlane" and is_outdated(run, target, default(owner))
        due, grace_days = requested or is_old or outdated, grace_days if requested or is_old else None
        nudged = due and nudge(run, run.cluster(cluster), target, once=requested, grace_days=grace_days)
        if requested or is_served(run.cr):
            record_served(run)
        return {"due": due, "nudged": nudged, "next": run.state.status["nextRotation"] or ""}
