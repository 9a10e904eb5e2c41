"""Have K-ORC mint a ControlPlane's admin application credential, and log in with it."""

from ..module_utils.api.resources import Manifest
from ..module_utils.controlplane.identity.access_rules import resolve_rules
from ..module_utils.controlplane.identity.ages import issued_at
from ..module_utils.controlplane.identity.minting import (
    Mint,
    has_counted,
    is_stuck,
    obstacle_of,
    reflected,
    wanted_fields,
)
from ..module_utils.controlplane.identity.plane import access_of
from ..module_utils.credentials.korc import status
from ..module_utils.credentials.korc.asking import AdminRefused
from ..module_utils.credentials.korc.failures import remedy_for
from ..module_utils.credentials.korc.survey import Survey, survey
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self,
        run: Pass,
        cluster: str | None,
        user: str,
        password_digest: str,
        restricted: bool,
        access_rules: list[Manifest],
    ) -> Result:
        where, access = run.cluster(cluster), access_of(run.cr)
        rules = resolve_rules(where, access, access_rules)
        fields = wanted_fields(access, user, restricted, rules.usable)
        standing = Mint(where, access, fields, rules, password_digest).ensure()
        credential, cause, unanswered = standing.credential, standing.replaced_because, standing.unanswered
        terminating = bool(credential and status.is_terminating(credential))
        found, works = Survey(pending=rules.pending or str(unanswered or "")), False
        if credential and not (cause or terminating):
            run.state.status["adminApplicationCredential"] = reflected(where, credential)
            found = found if standing.is_overdue else survey(where, access, [credential])
            # An outage takes nothing away from a credential, but a refusal of its user may have.
            trusted = not unanswered or (has_counted(where, credential) and not isinstance(unanswered, AdminRefused))
            works = status.is_available(credential) and trusted and not (standing.is_refused or standing.is_overdue)
        # Until a successor works, its predecessor is the one in use.
        if credential and (works or standing.is_overdue):
            run.state.credential_times["issued"] = issued_at(credential, run.cr).timestamp()
        if access.external and isinstance(unanswered, AdminRefused):
            found.failure_reason = "AuthenticationFailed"
            found.failure = f"{unanswered}; {remedy_for(access, found.failure_reason)}"
        return found.as_result() | {
            "available": works,
            "unproven": str(unanswered or ""),
            "refused": standing.is_refused,
            "idle_rule": rules.obstacle,
            "replaced_because": cause,
            "terminating": terminating,
            "stuck": bool(credential and is_stuck(where, credential)),
            "obstacle": obstacle_of(credential or {}),
        }
