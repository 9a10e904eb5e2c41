"""Wait until a ControlPlane's own KeystoneServices are ready."""

from ..module_utils.controlplane.services.registrations import require_ready
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, registrations: list[str]) -> None:
        for registration in registrations:
            namespace, _, name = registration.partition("/")
            require_ready(run.cluster(cluster), namespace, name)
