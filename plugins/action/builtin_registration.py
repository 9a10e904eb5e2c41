"""Apply the KeystoneService of one of a ControlPlane's own services."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.services.registrations import ensure_registration, missing_account
from ..module_utils.engine.run import Pass
from ..module_utils.kube.redaction import public
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, registration: Manifest) -> Result:
        where = run.cluster(cluster)
        stored = ensure_registration(where, registration)
        return {"object": public(stored), "missing_account": missing_account(where, stored)}
