"""Keep one object for each entry of a list, and no other."""

from ..module_utils.api.resources import Manifest, resource
from ..module_utils.controlplane.services.satellites import project_satellites
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        kind: str,
        namespace: str,
        entries: list[Manifest],
        prefix: str,
        prune_first: bool,
    ) -> Result:
        where = run.cluster(cluster)
        return {"pruned": project_satellites(where, resource(kind), namespace, entries, prefix, prune_first)}
