"""Revoke the admin credentials whose successor is delivered, once their grace period is over."""

from ..module_utils.controlplane.identity.minting import is_stuck, obstacle_of
from ..module_utils.controlplane.identity.plane import access_of
from ..module_utils.controlplane.identity.superseded import Superseded
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None) -> Result:
        where, minted = run.cluster(cluster), dict(run.state.status.get("adminApplicationCredential") or {})
        if not (run.holds("AdminCredentialReady") and minted.get("id")):
            return {"remaining": "", "obstacle": "", "stuck": False}
        superseded = Superseded(where, access_of(run.cr))
        superseded.begin_grace(minted["id"])
        revocation = superseded.revoke()
        minted["superseded"] = superseded.reflected()
        run.state.status["adminApplicationCredential"] = {key: value for key, value in minted.items() if value}
        return {
            "remaining": ", ".join(revocation.remaining),
            "obstacle": next(filter(None, (revocation.obstacle, *map(obstacle_of, revocation.terminating))), ""),
            "stuck": any(is_stuck(where, holder) for holder in revocation.terminating),
        }
