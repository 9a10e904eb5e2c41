"""Read what a KeystoneService's ControlPlane allows it."""

from ..module_utils.api.controlplane.defaulting import default
from ..module_utils.api.resources import Manifest, resource
from ..module_utils.controlplane.identity.registration import PLANE_PARTS, Registration, standing
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, of: Manifest | None) -> Result:
        registration = Registration(of or run.cr)
        place = registration.plane_name, registration.plane_namespace
        # Later steps grant roles and take accounts over by the plane's consent, which its own namespace does not need.
        needs_consent = registration.namespace != registration.plane_namespace
        plane = run.cluster(cluster).get(resource("ControlPlane"), *place, only=PLANE_PARTS, fresh=needs_consent)
        return standing(registration, plane and default(plane))
