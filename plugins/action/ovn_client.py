"""Digest or mirror an OVN client certificate."""

from ..module_utils.engine.run import Pass
from ..module_utils.neutron.ovn_client import identity_digest, mirror_identity
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        source: str,
        source_namespace: str | None,
        source_cluster: str | None,
        mirror: str | None,
    ) -> Result:
        origin, namespace = run.cluster(source_cluster), source_namespace or run.namespace
        if mirror is None:
            return {"digest": identity_digest(origin, source, namespace)}
        return {"digest": mirror_identity(origin, source, namespace, run.cluster(cluster), mirror)}
