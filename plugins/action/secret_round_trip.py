"""Push a Secret to the secret store and read it back."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.identity.round_trip import problem, push, read_back
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import failing_as
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        source: str,
        push_secret: str,
        store: Manifest,
        path: str,
        target: str,
        properties: list[str],
        digest: str,
        push_annotations: dict[str, str],
        after_push: bool,
        keep: bool,
        read_back_reason: str | None,
    ) -> Result:
        where = run.cluster(cluster)
        pushed = push(where, push_secret, source, store, path, push_annotations, keep)
        if after_push and problem(pushed):
            return {"push_problem": problem(pushed), "read_problem": "", "planned": False}
        with failing_as(read_back_reason or ""):
            read = read_back(where, target, store, path, properties, digest, pushed)
        return {"push_problem": problem(pushed), "read_problem": problem(read), "planned": where.is_planned(read)}
