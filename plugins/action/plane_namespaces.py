"""Create or verify the namespaces of a ControlPlane's services."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.namespaces import ensure_namespace
from ..module_utils.kube.errors import failing_as
from ..module_utils.kube.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, namespaces: list[Manifest]) -> Result:
        found = []
        with failing_as("NamespaceError"):
            for wanted in namespaces:
                clusters = [run.management, run.cluster(wanted["cluster"])] if wanted["cluster"] else [run.management]
                found += [ensure_namespace(cluster, wanted["namespace"], wanted["managed"]) for cluster in clusters]
        return {"unusable": [namespace for namespace in found if namespace["state"] != "usable"]}
