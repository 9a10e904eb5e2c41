"""Decide what the requested release needs."""

from ..module_utils.api.resources import Manifest
from ..module_utils.engine.outcomes import reports_a_case
from ..module_utils.engine.run import Pass
from ..module_utils.neutron.release_gate import decide, track_expansion
from ..module_utils.neutron.workloads.containers import image_reference
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, release: str, image: Manifest, unless: list[Manifest]) -> Result | None:
        if reports_a_case(run, unless):
            return None
        status = run.state.status
        path = f"{status.get('installedRelease', '')} → {status.get('targetRelease') or release}"
        need = decide(run, release, image)
        return {"need": need, "image": image_reference(image), "path": path, "expanded_for": track_expansion(run, need)}
