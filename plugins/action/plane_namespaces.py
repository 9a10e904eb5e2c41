"""Create or verify the namespaces of a ControlPlane's services."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.namespaces import REMOTE_FINALIZER, ensure_namespace
from ..module_utils.engine.own_metadata import set_finalizers
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import failing_as
from ..module_utils.kube.targets import ClusterNotFound
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, namespaces: list[Manifest]) -> Result:
        found, missing = [], []
        for wanted in namespaces:
            try:
                targets = [run.cluster(wanted["cluster"])] if wanted["cluster"] else []
            except ClusterNotFound as wait:
                missing.append(wait)
                continue
            with failing_as("NamespaceError"):
                if targets:
                    set_finalizers(run, [REMOTE_FINALIZER], present=True)
                for cluster in (run.management, *targets):
                    found.append(ensure_namespace(run, cluster, wanted["namespace"], wanted["managed"]))
        if missing:
            raise missing[0]
        return {"unusable": [namespace for namespace in found if namespace["state"] != "usable"]}
