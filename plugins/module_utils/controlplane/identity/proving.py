"""Logging in as a KeystoneService's account, and finding out what is wrong when that fails."""

from ...api.resources import Manifest
from ...credentials.korc import status
from ...credentials.korc.access import KORC_POLLING
from ...credentials.korc.asking import Keystone, Unanswered
from ...credentials.korc.objects import korc_kind
from ...credentials.korc.restoring import restore
from ...kube.conditions import find_condition
from ...kube.errors import Wait
from .accounts import REFUSED_POLLING, Account
from .registration import folded


def prove(account: Account, generation: int) -> str:
    """Waits unless the login works with all its roles. Says why if that is known only from an earlier pass."""
    cluster, registration, run = account.cluster, account.registration, account.cluster.run
    if run.check_mode and any(map(cluster.is_planned, _objects(account))):
        return ""
    keystone, login = Keystone(cluster, account.access), account.login(generation)
    subject, missing = f'user "{login.user}"', None
    try:
        # Keystone scopes a login only to a project in which the user has a role.
        granted = keystone.log_in(login if registration.roles else login._replace(project=""))
        held = {folded(role["name"]) for role in (granted or {}).get("roles", ())}
        missing = [role for role in registration.roles if folded(role) not in held]
        if granted and not missing:
            return ""
        may_adopt = ("User",) if (registration.account or {}).get("adopt") else ()
        if loss := restore(keystone, _objects(account), may_adopt):
            raise Wait("WaitingForServiceAccounts", loss, KORC_POLLING)
    except Unanswered as failure:
        if missing is None and run.check_mode:
            return ""
        if missing is None and _has_counted(run.cr, generation):
            return str(failure)
        raise Wait("CredentialUnproven", f"The login of {subject} is unproven. {failure}", KORC_POLLING) from None
    problem = (
        f"Keystone grants {subject} none of the roles [{', '.join(missing)}]"
        if granted
        else f"Keystone refuses the login of {subject}. If its password was changed there, a CredentialRotation sets"
        " a new one; else see whether the user is locked, or it or its project is disabled"
    )
    raise Wait("CredentialRefused", problem, REFUSED_POLLING)


def _objects(account: Account) -> list[Manifest]:
    registration = account.registration
    named = [("Project", f"{registration.prefix}project"), ("User", registration.user_object)]
    named += [(entry["kind"], entry["name"]) for entry in registration.role_objects()]
    found = (account.cluster.get(korc_kind(kind), name, account.access.namespace) for kind, name in named)
    return [korc for korc in found if korc and status.is_available(korc)]


def _has_counted(cr: Manifest, generation: int) -> bool:
    is_same = cr["status"].get("account", {}).get("passwordGeneration") == generation
    return bool(is_same and (find_condition(cr, "AccountReady") or {}).get("reason") == "AccountProvisioned")
