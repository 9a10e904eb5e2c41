"""Find out whether a row is already in Keystone."""

from typing import Any

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.identity.accounts import Account
from ..module_utils.controlplane.identity.plane import access_for
from ..module_utils.controlplane.identity.registration import Registration
from ..module_utils.credentials.korc.access import KORC_POLLING
from ..module_utils.credentials.korc.probing import is_taken
from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import Wait
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(
        self, run: Pass, cluster: str | None, access: Manifest | None, collision: Manifest, **probe: Any
    ) -> None:
        where, login = run.cluster(cluster), access_for(access, run.cr)
        veto = Account(where, login, Registration(run.cr)).refuse_another_owner if probe["kind"] == "User" else None
        if is_taken(where, login, matching=probe.pop("filter"), veto=veto, **probe):
            raise Wait(collision["reason"], collision["msg"], KORC_POLLING)
