"""Derive the message bus URL into a Secret."""

from ..module_utils.api.resources import Manifest
from ..module_utils.credentials.transport_url import derive_transport_secret
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, name: str, messaging: Manifest) -> Result:
        digest, ports = derive_transport_secret(run.cluster(cluster), name, messaging)
        return {"digest": digest, "ports": ports}
