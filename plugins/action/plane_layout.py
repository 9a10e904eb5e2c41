"""Work out where everything of a ControlPlane lives."""

from dataclasses import asdict

from ..module_utils.api.controlplane.sizing.layers import resolve
from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.backing import managed_instances
from ..module_utils.controlplane.layout import layout
from ..module_utils.controlplane.preserving import NOT_PRESERVED, preserve
from ..module_utils.controlplane.projection import shared_spec
from ..module_utils.controlplane.tenant_stores import store_places
from ..module_utils.controlplane.upgrade import directions
from ..module_utils.controlplane.upgrade.stages import Stages
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    # Every role's conditions read its result. After a stop it does no I/O.
    ignores_stop = True

    def perform(self, run: Pass, profile: Manifest | None) -> Result:
        plane, sizing = layout(run.cr), resolve(run.cr, profile)
        stages = None if run.state.stopped else Stages(run, plane)
        result, hindered = asdict(plane), directions.of_services(stages) if stages else {}
        preserved = preserve(run, plane) if stages else {}
        for name, service in plane.services.items():
            projected = service.declared and not plane.external
            result["services"][name]["spec"] = shared_spec(run.cr, plane, service, sizing) if projected else {}
            result["services"][name] |= directions.UNHINDERED | hindered.get(name, {})
            result["services"][name] |= NOT_PRESERVED | preserved.get(name, {})
        return result | {
            "upgrade": directions.of_plane(stages) if stages else directions.NO_UPGRADE,
            "sizing": sizing,
            "backing_services": [asdict(instance) for instance in managed_instances(run.cr, plane, sizing)],
            "store_places": [asdict(place) for place in store_places(run.cr, plane)],
        }
