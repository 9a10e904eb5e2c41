"""Delete the children that a KeystoneService no longer declares."""

from ..module_utils.controlplane.identity.registration import Registration
from ..module_utils.controlplane.identity.sweeping import CATALOG_KINDS, sweep
from ..module_utils.credentials.korc.status import title
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import StepError
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, mark: str, **manner: bool) -> Result:
        try:
            swept = sweep(run.cluster(cluster), Registration(run.cr), mark, **manner)
        except StepError as error:
            return {"catalog": [], "account": [], "error": str(error)}
        return {
            "catalog": [title(child) for child in swept if child["kind"] in CATALOG_KINDS],
            "account": [title(child) for child in swept if child["kind"] not in CATALOG_KINDS],
            "error": "",
        }
