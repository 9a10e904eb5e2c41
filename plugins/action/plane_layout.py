"""Work out where everything of a ControlPlane lives."""

from dataclasses import asdict

from ..module_utils.api.controlplane.sizing.layers import resolve
from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.backing import managed_instances
from ..module_utils.controlplane.layout import layout
from ..module_utils.controlplane.projection import shared_spec
from ..module_utils.controlplane.tenant_stores import store_places
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    # It does no I/O, and every role's conditions read its result.
    ignores_stop = True

    def perform(self, run: Pass, profile: Manifest | None) -> Result:
        plane, sizing = layout(run.cr), resolve(run.cr, profile)
        result = asdict(plane)
        for name, service in plane.services.items():
            projected = service.declared and not plane.external
            result["services"][name]["spec"] = shared_spec(run.cr, plane, service, sizing) if projected else {}
        return result | {
            "sizing": sizing,
            "backing_services": [asdict(instance) for instance in managed_instances(run.cr, plane, sizing)],
            "store_places": [asdict(place) for place in store_places(run.cr, plane)],
        }
