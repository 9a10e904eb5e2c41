"""Remove a ControlPlane from its service namespaces, and its one cluster-scoped child."""

from ..module_utils.controlplane.belongings import Belongings
from ..module_utils.controlplane.teardown import clear_namespaces, delete_auth_delegator
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass) -> Result:
        belongings = Belongings(run)
        return {"spared": ", ".join(clear_namespaces(belongings)), "refusal": delete_auth_delegator(belongings)}
