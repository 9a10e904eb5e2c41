"""Bring objects to a wanted state."""

from typing import Any

from ..module_utils.api.resources import Manifest
from ..module_utils.engine.applying import ensure
from ..module_utils.engine.following import follow, serves_through_change
from ..module_utils.engine.outcomes import pass_gate, reports_a_case
from ..module_utils.engine.run import Pass
from ..module_utils.kube.redaction import public
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        objects: list[Manifest],
        gate: Manifest | None,
        unless: list[Manifest],
        **how: Any,
    ) -> Result:
        if reports_a_case(run, unless):
            return {"objects": []}
        where = run.cluster(cluster)
        stored = [ensure(where, manifest, **how) for manifest in objects]
        for found in stored:
            follow(run, where, found)
        needs_ready = gate is not None and gate["until"] == "ready"
        pass_gate(run, [found for found in stored if not (needs_ready and serves_through_change(run, found))], gate)
        return {"objects": [public(manifest) for manifest in stored]}
