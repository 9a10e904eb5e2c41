"""Write the Secret that carries an account's credentials to the store."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.identity.accounts import Account
from ..module_utils.controlplane.identity.registration import Registration
from ..module_utils.credentials.korc.access import Access
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, access: Manifest, generation: int) -> Result:
        account = Account(run.cluster(cluster), Access(**access), Registration(run.cr))
        digest, delivered = account.write_source(generation)
        return {"digest": digest, "delivered": delivered}
