"""Deliver a ControlPlane's message bus to a service."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.services.bus import deliver_bus
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import Wait
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, namespace: str, name: str, messaging: Manifest, waiting: Manifest | None
    ) -> None:
        where = run.cluster(cluster)
        try:
            deliver_bus(run, where, namespace, name, messaging)
        except Wait as wait:
            if waiting:
                raise Wait(waiting["reason"], f"{waiting['prefix']}: {wait}", wait.requeue) from None
            raise
