"""Keep the static seal key of an OpenBaoCluster."""

from ..module_utils.controlplane.services.seal_key import ensure_seal_key
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, namespace: str, instance: str) -> None:
        ensure_seal_key(run.cluster(cluster), namespace, instance)
