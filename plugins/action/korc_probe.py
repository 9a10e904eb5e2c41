"""Find out whose a row in Keystone is."""

from dataclasses import asdict
from typing import Any

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.identity.accounts import Account
from ..module_utils.controlplane.identity.claiming import Claimant
from ..module_utils.controlplane.identity.registration import Registration
from ..module_utils.credentials.korc.access import Access
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, access: Manifest, collision: Manifest, **row: Any) -> Result:
        account = Account(run.cluster(cluster), Access(**access), Registration(run.cr))
        claimant = Claimant(account, fields=row.pop("filter"), **row)
        return asdict(claimant.claim(collision["reason"], collision["msg"]))
