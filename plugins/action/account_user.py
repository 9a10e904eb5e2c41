"""Keep a KeystoneService's user and its password."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.identity.accounts import Account, generation_of
from ..module_utils.controlplane.identity.ages import issued_at
from ..module_utils.controlplane.identity.registration import Registration
from ..module_utils.credentials.korc import status
from ..module_utils.credentials.korc.access import Access
from ..module_utils.credentials.korc.survey import survey
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, access: Manifest) -> Result:
        account = Account(run.cluster(cluster), Access(**access), Registration(run.cr))
        before, user = account.ensure_user(run.cr["spec"]["account"].get("adopt", False))
        generation = generation_of(user)
        if generation > 1 and account.has_applied(user):
            account.drop_passwords_before(generation)
        run.state.credential_times["issued"] = issued_at(user, run.cr).timestamp()
        stored = run.cr["status"].get("account", {})
        # The status lags behind if the pass that rotated was cut.
        earlier = min(generation_of(before or user), stored.get("passwordGeneration", generation))
        found = survey(account.cluster, account.access, [user])
        found.pending = account.pending(user)
        return found.as_result() | {
            "created": before is None,
            "generation": generation,
            "id": status.row_id(user),
            "last_rotation": run.clock.timestamp() if generation > earlier else stored.get("lastPasswordRotation", ""),
        }
