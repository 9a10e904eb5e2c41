"""Admin credentials that have a successor. Each stays valid until that is delivered and its grace period is over.

K-ORC cannot rename an object, so a credential's row passes to a holder: a second ApplicationCredential, which adopts
it by name. Deleting the holder revokes it. K-ORC lets go of a row when a request fails, so the id also stands on the
credential's Secret until Keystone has confirmed that the row is gone.
"""

from dataclasses import dataclass, field
from datetime import datetime

from ...api.resources import Manifest, resource
from ...credentials.korc import status
from ...credentials.korc.access import Access
from ...credentials.korc.asking import Keystone, Unanswered
from ...credentials.korc.clouds import Credential
from ...credentials.korc.objects import DETACH, managed
from ...credentials.korc.unlatching import reopen
from ...engine.cluster import Cluster, address
from ...engine.ownership import claimed, owns
from ...kube.client import describe
from ...kube.digests import digest
from .admin_secrets import APPLICATION_CREDENTIAL, mark_revoking, revoking_ids
from .ages import days_after, stamp, time_in
from .surviving import may_work

# On a holder, and on a credential whose CredentialRotation has a grace period of its own.
GRACE_DAYS = "smalt/grace-days"
_LABELS = {"smalt/superseded": "true"}
_ROW = "smalt/credential-id"
_REVOKE_AFTER = "smalt/revoke-after"
_HAS_RULES = "smalt/has-access-rules"


@dataclass
class Revocation:
    # What should have left Keystone, and may still be there.
    remaining: list[str] = field(default_factory=list)
    # The objects that K-ORC is deleting for that.
    terminating: list[Manifest] = field(default_factory=list)
    obstacle: str = ""

    def awaits(self, korc: Manifest) -> None:
        self.remaining.append(describe(*address(korc)))
        self.terminating.append(korc)


def row_name_of(credential: Manifest) -> str:
    return str(credential["spec"]["resource"].get("name") or credential["metadata"]["name"])


def still_serves(cluster: Cluster, access: Access, credential: Credential) -> bool:
    """Whether it may stay in the delivered clouds.yaml, with which K-ORC finds the user for the next mint."""
    holder = Superseded(cluster, access).holders.get(credential.id)
    if not holder or status.is_terminating(holder):
        return False
    if _HAS_RULES in holder["metadata"]["annotations"] and not access.has_access_rules:
        return False
    return may_work(cluster, access, credential)


class Superseded:
    def __init__(self, cluster: Cluster, access: Access) -> None:
        self._cluster, self._access, self._clock = cluster, access, cluster.run.clock
        found = (korc for korc in cluster.list(APPLICATION_CREDENTIAL, _LABELS) if owns(cluster, korc))
        # By the id of the row.
        self.holders = {row: korc for korc in found if (row := korc["metadata"].get("annotations", {}).get(_ROW))}

    @property
    def row_names(self) -> set[str]:
        return {holder["spec"]["resource"]["name"].casefold() for holder in self.holders.values()}

    def take_over(self, credential: Manifest) -> None:
        has_rules = bool(credential["spec"]["resource"].get("accessRules"))
        self.take_row(status.row_id(credential), row_name_of(credential), has_rules, _days_on(credential))

    def take_row(self, row: str, row_name: str, has_rules: bool, asked_days: int | None = None) -> None:
        if row not in self.holders:
            notes = {GRACE_DAYS: str(self._standing_grace_days() if asked_days is None else asked_days)}
            self._hold(row, row_name, notes | ({_HAS_RULES: "true"} if has_rules else {}))

    def pass_on_grace(self, credential: Manifest) -> None:
        """From one that leaves no row to hold. What its rotation asked for still bounds the earlier ones."""
        if (days := _days_on(credential)) is None:
            return
        limit = days_after(self._clock.now(), days)
        for row, holder in self.holders.items():
            notes = {GRACE_DAYS: str(min(days, _days_on(holder) or 0))}
            if (end := time_in(holder, _REVOKE_AFTER)) and end > limit:
                notes[_REVOKE_AFTER] = stamp(limit)
            self.holders[row] = self._cluster.patch(holder, {"metadata": {"annotations": notes}})

    def forget_absent(self, rows: list[Manifest]) -> None:
        """Takes all credentials that Keystone has."""
        present = {row["id"] for row in rows}
        for row in self.holders.keys() - present:
            self._let_go(row)
        mark_revoking(self._cluster, self._access, gone=revoking_ids(self._cluster, self._access) - present)

    def begin_grace(self, delivered: str) -> None:
        """For all that wait for it, now that the credential with this id is delivered."""
        if delivered in self.holders:
            # A pass was cut as it began a re-mint, whose cause has gone since.
            self._let_go(delivered)
        ends = {row: time_in(holder, _REVOKE_AFTER) for row, holder in self.holders.items()}
        begun = {row: days_after(self._clock.now(), _days_on(self.holders[row]) or 0) for row in ends if not ends[row]}
        if not begun:
            return
        # No credential outlives a later one. The older ones go first, so a pass that is cut comes here again.
        limit = min(begun.values())
        for row in [*(row for row, end in ends.items() if end and end > limit), *begun]:
            patch = {"metadata": {"annotations": {_REVOKE_AFTER: stamp(limit)}}}
            self.holders[row] = self._cluster.patch(self.holders[row], patch)

    def revoke(self, at_once: bool = False, may_try_again: bool = True, leaving: str = "") -> Revocation:
        """Those whose grace period is over. `leaving` is a row that another object is revoking."""
        cluster, access, revocation = self._cluster, self._access, Revocation()
        due = {row: holder for row, holder in self.holders.items() if at_once or self._is_due(holder)}
        loose = revoking_ids(cluster, access) - self.holders.keys() - {leaving}
        if cluster.run.check_mode:
            for row in due:
                cluster.delete(self.holders.pop(row))
            mark_revoking(cluster, access, gone={*due, *loose})
            return revocation
        doubtful = {row for row, holder in due.items() if status.row_id(holder) != row} | loose
        rows = None
        try:
            rows = Keystone(cluster, access).own_credentials() if doubtful else None
        except Unanswered as failure:
            revocation.obstacle = str(failure)
        if rows is not None:
            self.forget_absent(rows)
            loose &= {row["id"] for row in rows}
            for row in rows if may_try_again else ():
                if row["id"] in loose:
                    self._hold(row["id"], row["name"], {_REVOKE_AFTER: self._clock.timestamp()})
        revocation.remaining += (f"the application credential {row}" for row in sorted(loose))
        for row, holder in due.items():
            if row not in self.holders:
                continue
            if status.row_id(holder) == row or status.is_terminating(holder) or not may_try_again:
                mark_revoking(cluster, access, added={row})
                cluster.delete(holder)
                revocation.awaits(holder)
            else:
                revocation.remaining.append(f"the application credential {row}")
                # K-ORC takes a search that fails for an empty one, and would not search again.
                if status.messages(holder):
                    reopen(cluster, holder)
        return revocation

    def reflected(self) -> list[Manifest]:
        """The plane's `status.adminApplicationCredential.superseded`."""
        ends: dict[str, datetime | None] = dict.fromkeys(revoking_ids(self._cluster, self._access))
        ends |= {row: time_in(holder, _REVOKE_AFTER) for row, holder in self.holders.items()}
        return [{"id": row} | ({"validUntil": stamp(end)} if end else {}) for row, end in sorted(ends.items())]

    def _is_due(self, holder: Manifest) -> bool:
        end = time_in(holder, _REVOKE_AFTER)
        if end is None or status.is_terminating(holder):
            return status.is_terminating(holder)
        if (left := -self._clock.seconds_since(stamp(end))) > 0:
            self._cluster.run.requeue_within(left)
        return left <= 0

    def _standing_grace_days(self) -> int:
        """The longest of the rotations which stand for more than one request."""
        specs = (rotation["spec"] for rotation in self._cluster.list(resource("CredentialRotation")))
        standing = (spec for spec in specs if "intervalDays" in spec or not spec.get("reMint"))
        days = (spec.get("gracePeriodDays", 0) for spec in standing if spec["target"] == "adminApplicationCredential")
        return int(max(days, default=0))

    def _hold(self, row: str, row_name: str, notes: dict[str, str]) -> None:
        name = f"{self._access.plane}-admin-superseded-{digest(row)[:8]}"
        # No such Secret exists, so K-ORC can adopt the row and can never create one.
        fields = {"name": row_name, "userRef": self._access.admin_import, "secretRef": f"{name}-has-no-secret"}
        holder = claimed(self._cluster, managed(self._access, "ApplicationCredential", name, fields, _LABELS, True))
        holder["metadata"]["annotations"] = {_ROW: row, **notes}
        self.holders[row] = self._cluster.create(holder)

    def _let_go(self, row: str) -> None:
        """Whatever has the row's name by now stays in Keystone."""
        holder = self.holders.pop(row)
        if not status.is_terminating(holder):
            self._cluster.delete(self._cluster.patch(holder, {"spec": DETACH}))


def _days_on(korc: Manifest) -> int | None:
    text = korc["metadata"].get("annotations", {}).get(GRACE_DAYS, "")
    return int(text) if text.isascii() and text.isdigit() else None
