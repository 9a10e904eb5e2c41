"""Copy a Secret's values to several clusters."""

from typing import Any

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.services.copies import Copies, Source
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, source: Manifest | None, extra: dict[str, str], **destination: Any
    ) -> None:
        copies = Copies(**destination)
        if source is None:
            copies.delete(run)
        elif copies.clusters:
            copies.write(run, {**extra, **Source(**source).read(run, run.cluster(cluster))})
