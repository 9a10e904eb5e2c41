"""The admin application credential. K-ORC can only create and delete one, so every change is a new mint.

The old one passes to `superseded` first, so that it works until the new one is proven and delivered.
"""

import itertools
from dataclasses import dataclass

from ...api.resources import Manifest
from ...credentials.korc import status
from ...credentials.korc.access import Access
from ...credentials.korc.asking import AdminRefused, Keystone, Unanswered
from ...credentials.korc.clouds import CLOUDS_KEY, Credential, credential_in
from ...credentials.korc.failures import classify
from ...credentials.korc.objects import DETACH, managed
from ...credentials.values import SECRET, values_of
from ...engine.cluster import Cluster
from ...engine.ownership import claimed, require_writable
from ...kube.conditions import find_condition
from ...kube.errors import failing_as
from .access_rules import Rules
from .admin_secrets import (
    APPLICATION_CREDENTIAL,
    PASSWORD_HASH,
    PROVEN,
    RETIRING,
    REVOKING,
    VALUE_KEY,
    mark_on,
    mark_proven,
    mark_retiring,
    mark_revoking,
    renew_value,
)
from .ages import ISSUED_AT, issued_at, stamp
from .stranded import is_left_behind
from .superseded import Superseded, row_name_of
from .surviving import is_minted_as

_STALL_SECONDS = 300
# A credential that Keystone refuses so soon after its mint may only not have reached every replica.
_REPLICATION_SECONDS = 60


@dataclass
class Standing:
    # It may be terminating. None while it cannot be asked for.
    credential: Manifest | None
    # Why this call has deleted it.
    replaced_because: str = ""
    unanswered: Unanswered | None = None
    # Whether Keystone refuses it, and a new one would fare no better.
    is_refused: bool = False
    # Whether it is out of date, and stays because its successor could not be minted now.
    is_overdue: bool = False


def wanted_fields(access: Access, user: str, restricted: bool, rules: list[Manifest]) -> Manifest:
    fields: Manifest = {"userRef": user, "secretRef": access.credential_name, "unrestricted": not restricted}
    return fields | ({"accessRules": rules} if rules else {})


class Mint:
    def __init__(self, cluster: Cluster, access: Access, fields: Manifest, rules: Rules, password_digest: str) -> None:
        self._cluster, self._access, self._fields, self._rules = cluster, access, fields, rules
        self._password_digest = password_digest
        self._keystone = Keystone(cluster, access)
        # Read first, so that the Secret's marks are never older than the object.
        self._live = cluster.get(APPLICATION_CREDENTIAL, access.credential_name, fresh=not cluster.is_mirrored)
        with failing_as("SecretError"):
            self._secret = cluster.get(SECRET, access.credential_name, fresh=not cluster.is_mirrored)

    def ensure(self) -> Standing:
        live, cluster = self._live, self._cluster
        if live is None:
            return self._create()
        if status.is_terminating(live):
            if is_left_behind(cluster, live) and status.row_id(live) and not status.is_detached(live):
                mark_revoking(cluster, self._access, added={status.row_id(live)})
            return Standing(live)
        require_writable(cluster, live, adopt=False)
        if cause := self._cause_to_replace(live):
            return self._supersede(live, cause)
        wanted = self._wanted(self._access.credential_name)
        login = {"cloudCredentialsRef": wanted["spec"]["cloudCredentialsRef"]}
        notes = wanted["metadata"]["annotations"] | {ISSUED_AT: stamp(issued_at(live, cluster.run.cr))}
        # The exact version keeps the stamp from overwriting a nudge that has just arrived.
        live = cluster.patch(live, {"metadata": {"annotations": notes}, "spec": login}, exact_version=True)
        if not (status.is_available(live) and status.row_id(live)) or (
            self._secret and cluster.is_planned(self._secret)
        ):
            return Standing(live)
        try:
            return self._prove(live)
        except Unanswered as failure:
            return Standing(live, unanswered=None if cluster.run.check_mode else failure)

    def _wanted(self, row_name: str) -> Manifest:
        cluster, name = self._cluster, self._access.credential_name
        fields = self._fields | ({} if row_name == name else {"name": row_name})
        wanted = claimed(cluster, managed(self._access, "ApplicationCredential", name, fields, None, True))
        wanted["metadata"]["annotations"] = {
            PASSWORD_HASH: self._password_digest,
            ISSUED_AT: cluster.run.clock.timestamp(),
        }
        return wanted

    def _create(self) -> Standing:
        if self._rules.pending:
            return Standing(None)
        superseded, rows = Superseded(self._cluster, self._access), []
        try:
            rows = self._keystone.own_credentials()
            # A holder would keep the import of an admin who is gone from being deleted.
            superseded.forget_absent(rows)
        except Unanswered as failure:
            if not self._cluster.run.check_mode:
                return Standing(None, unanswered=failure)
        survivor = self._survivor(rows)
        if survivor and (
            survivor["id"] in superseded.holders or not is_minted_as(self._cluster, survivor, self._fields)
        ):
            superseded.take_row(survivor["id"], survivor["name"], bool(survivor.get("access_rules")))
            with failing_as("SecretError"):
                renew_value(self._cluster, self._access)
            survivor = None
        row_name = survivor["name"] if survivor else self._row_name(rows, superseded.row_names)
        return Standing(self._cluster.create(self._wanted(row_name)))

    def _survivor(self, rows: list[Manifest]) -> Manifest | None:
        """The row of the delivered credential, if that is still the present one."""
        values = values_of(self._secret)
        held = credential_in(values.get(CLOUDS_KEY, b""))
        if not held or held.secret.encode() != values.get(VALUE_KEY):
            return None
        return next((row for row in rows if row["id"] == held.id), None)

    def _row_name(self, rows: list[Manifest], held: set[str]) -> str:
        """K-ORC adopts a credential by its name, whatever its secret. So the name must be free, or its row ours."""
        ids, usual = {row["name"].casefold(): row["id"] for row in rows}, self._access.credential_name
        names = itertools.chain([usual], (f"{usual}-{number}" for number in itertools.count(2)))
        return next(name for name in names if name not in held and (name not in ids or self._opens(ids[name])))

    def _opens(self, row_id: str) -> bool:
        value = values_of(self._secret).get(VALUE_KEY, b"").decode(errors="replace")
        return self._keystone.log_in(Credential(row_id, value)) is not None

    def _prove(self, live: Manifest) -> Standing:
        row_id, run = status.row_id(live), self._cluster.run
        if self._opens(row_id):
            if not run.check_mode:
                with failing_as("SecretError"):
                    mark_proven(self._cluster, self._access, row_id)
            return Standing(live)
        is_own = row_id == mark_on(self._secret, PROVEN)
        if not is_own and run.clock.seconds_since(live["metadata"]["creationTimestamp"]) < _REPLICATION_SECONDS:
            return Standing(live, is_refused=True)
        if row_id not in [row["id"] for row in self._keystone.own_credentials()]:
            return self._replace(live, "Keystone no longer has it")
        # The proof of another row is left from before a restore, in which K-ORC has adopted a later namesake.
        if is_own or ("name" in live["spec"]["resource"] and not mark_on(self._secret, PROVEN)):
            return Standing(live, is_refused=True)
        # Its successor has another name and no proof, so this ends also where Keystone refuses every credential.
        live = self._cluster.patch(live, {"spec": DETACH})
        return self._replace(live, "no login with it has ever worked; it may be someone else's, and stays in Keystone")

    def _supersede(self, live: Manifest, cause: str) -> Standing:
        row_id, is_preview = status.row_id(live), self._cluster.run.check_mode
        # A pass that was cut after detaching it has dealt with the row.
        if status.is_detached(live):
            return self._replace(live, cause)
        if not row_id:
            return Standing(live) if self._has_unreported_row(live) else self._replace(live, cause)
        if self._rules.pending and not is_preview:
            return Standing(live, is_overdue=True)
        try:
            if row_id not in [row["id"] for row in self._keystone.own_credentials()]:
                return self._replace(live, cause)
        except Unanswered as failure:
            # Keystone may not have taken a new password yet. From then on a mint works.
            if not (is_preview or isinstance(failure, AdminRefused)):
                return Standing(live, unanswered=failure, is_overdue=True)
        Superseded(self._cluster, self._access).take_over(live)
        return self._replace(live, cause, is_held=True)

    def _has_unreported_row(self, live: Manifest) -> bool:
        """As after a restore. Deleting the object would revoke the delivered credential before it has a successor."""
        try:
            survivor = self._survivor(self._keystone.own_credentials())
        except Unanswered:
            return bool(mark_on(self._secret, PROVEN))
        return bool(survivor and survivor["name"] == row_name_of(live))

    def _replace(self, live: Manifest, cause: str, is_held: bool = False) -> Standing:
        """Whatever row K-ORC has reported stays in Keystone."""
        if not is_held:
            Superseded(self._cluster, self._access).pass_on_grace(live)
        with failing_as("SecretError"):
            mark_retiring(self._cluster, self._access, live, is_own=is_held)
        self._cluster.delete(self._cluster.patch(live, {"spec": DETACH}) if status.row_id(live) else live)
        with failing_as("SecretError"):
            renew_value(self._cluster, self._access)
        return Standing(live, cause)

    def _cause_to_replace(self, live: Manifest) -> str:
        stamped = live["metadata"].get("annotations", {}).get(PASSWORD_HASH, self._password_digest)
        if stamped != self._password_digest:
            return "the admin password has changed" if stamped else "a CredentialRotation asked for it"
        # Only these are compared, so that a default of K-ORC's never reads as a change.
        compared = ["userRef", "secretRef", "unrestricted"]
        # A credential that works is not given up for rules that cannot be minted yet.
        if not (self._rules.pending or (self._rules.obstacle and status.row_id(live))):
            compared.append("accessRules")
        if any(
            (live["spec"].get("resource", {}).get(key) or None) != (self._fields.get(key) or None) for key in compared
        ):
            return "its restriction or its access rules have changed"
        if status.row_id(live) in mark_on(self._secret, REVOKING).split():
            return "its replacement had already begun"
        return (
            "its secret value is no longer usable" if mark_on(self._secret, RETIRING) == live["metadata"]["uid"] else ""
        )


def has_counted(cluster: Cluster, credential: Manifest) -> bool:
    """Whether the last pass reported this very credential as working."""
    plane = cluster.run.cr
    is_same = plane["status"].get("adminApplicationCredential", {}).get("id") == status.row_id(credential)
    # KORCReady is also false while an older one cannot be revoked.
    conditions = (find_condition(plane, kind) or {} for kind in ("KORCReady", "AdminCredentialReady"))
    return is_same and any(condition.get("status") == "True" for condition in conditions)


def obstacle_of(credential: Manifest) -> str:
    """K-ORC's message, if that tells of a failure to reach Keystone or to log in."""
    return next(filter(classify, status.messages(credential)), "")


def is_stuck(cluster: Cluster, credential: Manifest) -> bool:
    since = credential["metadata"].get("deletionTimestamp")
    return bool(since) and cluster.run.clock.seconds_since(since) > _STALL_SECONDS


def reflected(cluster: Cluster, credential: Manifest) -> Manifest:
    """The plane's `status.adminApplicationCredential`."""
    before = cluster.run.cr["status"].get("adminApplicationCredential", {})
    credential_id = status.row_id(credential)
    unrestricted = status.is_unrestricted(credential)
    if unrestricted is None:
        unrestricted = credential["spec"]["resource"].get("unrestricted", False)
    is_new = credential_id and credential_id != before.get("id")
    rotated = cluster.run.clock.timestamp() if is_new else before.get("lastRotation")
    fields = {"id": credential_id, "restricted": not unrestricted, "lastRotation": rotated}
    fields["superseded"] = before.get("superseded")
    return {key: value for key, value in fields.items() if value}
