"""Admit a namespace to the OpenBao operator, or end that."""

from ..module_utils.controlplane.services.bao_tenant import admit, tenants_of
from ..module_utils.engine.ownership import owns
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import StepError
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, namespace: str, instance: str, state: str, best_effort: bool
    ) -> Result:
        try:
            place = run.cluster(cluster)
            if state == "present":
                awaited = admit(place, namespace, instance)
                # Two steps of one pass call this.
                run.warnings = [warning for warning in run.warnings if warning not in run.state.warnings]
                return {"awaited": awaited}
            for tenant in tenants_of(place, namespace):
                if owns(place, tenant):
                    place.delete(tenant)
        except StepError as error:
            if not best_effort:
                raise
            return {"awaited": str(error)}
        return {"awaited": ""}
