"""Look up the namespaces that a ControlPlane assigns."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.services.assignments import cluster_of, look_up
from ..module_utils.engine.record import cluster_title
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, assignments: list[Manifest]) -> Result:
        entries = [look_up(run, assignment) for assignment in assignments]
        return {
            "entries": entries,
            "reasons": [entry["reason"] for entry in entries],
            "out_of_reach": [
                f"{entry['namespace']} on {cluster_title(cluster_of(entry))}"
                for entry in entries
                if not entry["clusterReachable"]
            ],
        }
