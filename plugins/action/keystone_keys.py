"""Put Keystone's keys back from the ControlPlane's copies."""

from ..module_utils.controlplane.belongings import Belongings
from ..module_utils.controlplane.safekeeping import keys_of
from ..module_utils.controlplane.teardown import GRACE_SECONDS, is_overdue, pushed_paths
from ..module_utils.engine.run import Pass
from ..module_utils.kube.conditions import has_condition
from ..module_utils.kube.errors import failing_as
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, to: str, deadline: float) -> Result:
        belongings = Belongings(run)
        with failing_as("KeystoneError"):
            keys = keys_of(belongings)
            if keys and to == "keystone":
                keys.put_back()
        is_due = to == "store" and not (belongings.drops_data or run.check_mode)
        pushes = list(keys.back_up()) if keys and is_due and not belongings.is_keystones_namespace_leaving else []
        pending = [push for push in pushes if not has_condition(push)]
        ages = (run.clock.seconds_since(push["metadata"]["creationTimestamp"]) for push in pending)
        stalled = bool(pending) and not run.changed and is_overdue(run, deadline) and min(ages) >= GRACE_SECONDS
        if keys and pushes and (stalled or not pending):
            keys.end_backup()
        paths = ", ".join(path for push in pending for path in pushed_paths(push))
        return {"paths": paths, "waiting": bool(pending) and not stalled, "stalled": stalled}
