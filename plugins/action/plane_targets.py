"""Wait for the target clusters of a ControlPlane that is being deleted, or give them up."""

from ..module_utils.controlplane.layout import layout
from ..module_utils.controlplane.namespaces import REMOTE_FINALIZER
from ..module_utils.engine.abandoning import resolves_or_is_abandoned
from ..module_utils.engine.record import cluster_title
from ..module_utils.engine.run import Pass
from ..module_utils.kube.targets import ClusterNotFound
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass) -> Result:
        has_written = REMOTE_FINALIZER in run.cr["metadata"].get("finalizers", ())
        missing, abandoned = [], []
        # Every cluster is tried, so that their windows run at the same time.
        for own in layout(run.cr).namespaces if has_written else ():
            try:
                if not resolves_or_is_abandoned(run, own.cluster, own.namespace):
                    abandoned.append(f'namespace "{own.namespace}" on {cluster_title(own.cluster)}')
            except ClusterNotFound as wait:
                missing.append(wait)
        if missing:
            raise missing[0]
        return {"abandoned": ", ".join(abandoned)}
