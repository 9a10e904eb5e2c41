"""Keep a KeystoneService's user and its password."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.identity.accounts import Account, awaits_takeover, generation_of
from ..module_utils.controlplane.identity.ages import issued_at, stamp
from ..module_utils.controlplane.identity.registration import Registration
from ..module_utils.credentials.korc import status
from ..module_utils.credentials.korc.access import Access
from ..module_utils.credentials.korc.survey import survey
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, access: Manifest, claim: Manifest) -> Result:
        account = Account(run.cluster(cluster), Access(**access), Registration(run.cr))
        before, user = account.ensure_user(claim["description"], claim["detach"], claim["finds_row"])
        generation = generation_of(user)
        if generation > 1 and account.has_applied(user):
            account.drop_passwords_before(generation)
        issued = issued_at(user, run.cr)
        run.state.credential_times["issued"] = issued.timestamp()
        stored = run.cr["status"].get("account", {})
        # The status lags behind if the pass that rotated was cut.
        earlier = min(generation_of(before or user), stored.get("passwordGeneration", generation))
        rotated = stored.get("lastPasswordRotation") or (stamp(issued) if generation > 1 else "")
        found = survey(account.cluster, account.access, [user])
        found.pending = account.pending(user)
        return found.as_result() | {
            "created": before is None,
            "takes_over": awaits_takeover(user),
            "applied": account.has_applied(user),
            "generation": generation,
            "id": status.row_id(user),
            "last_rotation": run.clock.timestamp() if generation > earlier else rotated,
        }
