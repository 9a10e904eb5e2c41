"""Log in as a KeystoneService's account."""

from ..module_utils.api.resources import Manifest
from ..module_utils.engine.run import Pass
from ..module_utils.identity.accounts import Account
from ..module_utils.identity.proving import prove
from ..module_utils.identity.registration import Registration
from ..module_utils.korc.access import Access
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, access: Manifest, generation: int) -> Result:
        return {"unproven": prove(Account(run.cluster(cluster), Access(**access), Registration(run.cr)), generation)}
