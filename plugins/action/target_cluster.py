"""Wait for a target cluster, or give it up."""

from ..module_utils.engine.abandoning import resolves_or_is_abandoned
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None) -> Result:
        return {"abandoned": not resolves_or_is_abandoned(run, cluster)}
