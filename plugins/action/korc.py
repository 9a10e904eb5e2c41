"""Apply K-ORC objects and tell where they stand."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.identity.plane import access_for
from ..module_utils.credentials.korc.survey import apply_all
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        access: Manifest | None,
        objects: list[Manifest],
        labels: dict[str, str] | None,
        **manner: bool,
    ) -> Result:
        return apply_all(run.cluster(cluster), access_for(access, run.cr), objects, labels, **manner).as_result()
