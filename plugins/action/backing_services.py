"""Create and size a ControlPlane's MariaDB, Memcached and RabbitMQ."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.backing import Instance, ensure_instance
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, instances: list[Manifest]) -> Result:
        placed = [(run.cluster(instance["cluster"]), instance) for instance in instances]
        return {"pending": [each for cluster, each in placed if not ensure_instance(cluster, Instance(**each))]}
