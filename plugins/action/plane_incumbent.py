"""Find the ControlPlane that holds the namespace."""

from ..module_utils.api.resources import resource_of
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass) -> Result:
        kind, reads = resource_of(run.cr), run.state.reads
        planes = [plane["metadata"] for plane in run.management.list(kind)]
        # The list holds this plane too, whose own status write must not wake it.
        run.state.reads = reads
        oldest = min([*planes, run.cr["metadata"]], key=lambda plane: (plane["creationTimestamp"], plane["name"]))
        if oldest["name"] != run.name:
            # Read by name, so that its end wakes this one.
            run.management.get(kind, oldest["name"])
        return {"name": oldest["name"]}
