"""Revoke the admin credential of a ControlPlane that is being deleted."""

from ..module_utils.controlplane.identity.plane import access_of
from ..module_utils.controlplane.identity.revoking import revoke_all
from ..module_utils.controlplane.teardown import is_overdue, is_stalled
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, deadline: float) -> Result:
        overdue = is_overdue(run, deadline)
        revocation = revoke_all(run.management, access_of(run.cr), not overdue)
        # Check mode goes on, to show the whole teardown.
        remaining = "" if run.check_mode else ", ".join(revocation.remaining)
        terminating, obstacle = revocation.terminating, revocation.obstacle
        stalled = bool(remaining) and (is_stalled(run, terminating, deadline) if terminating else overdue)
        waiting = bool(remaining) and not stalled
        return {"remaining": remaining, "obstacle": obstacle, "waiting": waiting, "stalled": stalled}
