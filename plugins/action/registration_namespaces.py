"""Find the namespaces whose KeystoneServices need a tenant store."""

from ..module_utils.controlplane.services.tenants import registration_namespaces
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, allowed: list[str], occupied: list[str]) -> Result:
        needed, unused = registration_namespaces(run.cluster(cluster), allowed, occupied)
        return {"present": [{"namespace": name} for name in needed], "absent": [{"namespace": name} for name in unused]}
