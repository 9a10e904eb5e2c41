"""Find out whether a cluster serves a kind."""

from ..module_utils.api.resources import resource
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import Wait, failing_as
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, kind: str, missing_reason: str | None, missing_msg: str
    ) -> Result:
        known = resource(kind)
        opening = f"Probing the target cluster for the {known.kind} kind failed"
        with failing_as("CapabilityProbeFailed", instead_of_subject=opening):
            served = run.cluster(cluster).serves(known)
        if missing_reason and not served:
            raise Wait(missing_reason, missing_msg, requeue=None)
        return {"served": served}
