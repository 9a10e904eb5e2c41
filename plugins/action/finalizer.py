"""Add or remove the resource's finalizers."""

from ..module_utils.engine.children import claim_children
from ..module_utils.engine.own_metadata import set_finalizers
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, names: list[str], state: str) -> Result:
        if state == "present":
            # A resource whose cluster does not resolve has created nothing, and must stay easy to delete.
            run.cluster()
        set_finalizers(run, names, present=state == "present")
        if state == "present":
            claim_children(run)
        return {"finalizers": run.cr["metadata"].get("finalizers", [])}
