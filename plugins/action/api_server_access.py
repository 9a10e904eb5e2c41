"""Find out how pods reach their cluster's API server."""

from ..module_utils.controlplane.services.api_server import api_server_access
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None) -> Result:
        return api_server_access(run.cluster(cluster))
