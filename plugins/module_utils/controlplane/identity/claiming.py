"""Whose a service, project or user in Keystone is: nobody's yet, this registration's, or someone else's.

A row that Smalt creates has the registration's mark as its description. One that it adopts keeps its own, and its
object is detached.
"""

from dataclasses import dataclass

from ...api.resources import Manifest
from ...credentials.korc import status
from ...credentials.korc.access import KORC_POLLING
from ...credentials.korc.asking import Keystone, Unanswered
from ...credentials.korc.objects import korc_kind
from ...credentials.korc.probing import PROBING, drop_probe, probe, question
from ...credentials.korc.restoring import usurpation
from ...credentials.korc.rows import namesakes, row_of
from ...kube.errors import Wait
from .accounts import REFUSED_POLLING, USER, Account
from .registration import LONGEST_DESCRIPTION


@dataclass(frozen=True)
class Claim:
    """What the managed object must say."""

    description: str
    detach: bool
    adopted: bool = False
    # Whether the object is yet to be made, for a row that is there.
    finds_row: bool = False


def is_adopted(korc: Manifest, mark: str, may_adopt: bool) -> bool:
    """An object from before the marks does not say, so there the permission counts for the deed."""
    return status.description(korc) != mark and (may_adopt or status.is_detached(korc))


class Claimant:
    def __init__(self, account: Account, kind: str, name: str, fields: Manifest, adopt: bool, guard: bool) -> None:
        self._account, self._kind, self._name, self._fields, self._adopt = account, kind, name, fields, adopt
        self._cluster, self._access, self._registration = account.cluster, account.access, account.registration
        self._keystone = Keystone(self._cluster, self._access)
        self._own = Claim(self._registration.mark(self._access), guard)

    def claim(self, reason: str, message: str) -> Claim:
        """Waits until it is certain, and with this reason if the row is someone else's."""
        cluster, access = self._cluster, self._access
        live = cluster.get(korc_kind(self._kind), self._name, access.namespace)
        if live or self._adopt:
            drop_probe(cluster, access, self._kind, self._name)
        if live:
            return self._renewed(live)
        if not self._adopt:
            probe(cluster, access, self._kind, self._name, self._fields, self._registration.labels)
        try:
            return self._first(reason, message)
        except Unanswered as failure:
            if cluster.run.check_mode:
                return self._own
            raise Wait(PROBING, f"{question(self._kind, self._fields)}: {failure}", KORC_POLLING) from None

    def _first(self, reason: str, message: str) -> Claim:
        rows, mark = namesakes(self._keystone, self._kind, self._fields), self._own.description
        if not rows:
            return self._own
        if [row.get("description") for row in rows] == [mark]:
            if doubt := self._doubt_about(rows[0]):
                raise Wait(reason, f"{message}. It has this KeystoneService's mark, but {doubt}", REFUSED_POLLING)
            return Claim(mark, self._own.detach, finds_row=True)
        if self._adopt:
            return Claim(_description_of(rows[0]), detach=True, adopted=True, finds_row=True)
        hint = f'If this KeystoneService once created it, set its description in Keystone to "{mark}"'
        raise Wait(reason, f"{message}. {hint}", KORC_POLLING)

    def _doubt_about(self, row: Manifest) -> str:
        """In a Keystone that the plane does not run, a cluster with the same names would write the same mark."""
        registration, access = self._registration, self._access
        consent = registration.catalog if self._kind == "Service" else registration.account
        if not access.external or (consent or {}).get("adopt"):
            return ""
        if registration.account and not self._cluster.get(USER, registration.user_object, access.namespace):
            fields = {"name": registration.user_name, "domainRef": registration.domain_object(access)}
            users = namesakes(self._keystone, "User", fields)
            if any(user.get("description") == self._own.description for user in users):
                return (
                    ""
                    if self._account.surviving_password()
                    else (
                        f'the secret store has no password of user "{registration.user_name}" that works, so another'
                        " cluster may have made it. With adopt in that block it counts as this one's"
                    )
                )
        if self._kind != "Service":
            return ""
        declared = {endpoint["url"] for endpoint in (registration.catalog or {}).get("endpoints", ())}
        others = {endpoint["url"] for endpoint in self._keystone.rows("endpoints", service_id=row["id"])} - declared
        return f"its endpoint {min(others)} is not declared, so another cluster may have made it" if others else ""

    def _renewed(self, live: Manifest) -> Claim:
        """Never waits, since a password may be on its way."""
        adopted = is_adopted(live, self._own.description, self._adopt)
        held = Claim(status.description(live), status.is_detached(live), adopted)
        wanted = Claim(held.description, detach=True, adopted=True) if adopted else self._own
        # A new spec makes K-ORC look again. If the row has gone, it would take a namesake and put the mark on that.
        may_move = wanted != held or (self._adopt and not adopted)
        if not (may_move and status.row_id(live)):
            return wanted
        try:
            if usurpation(self._keystone, live):
                if not self._adopt:
                    return held
                row = namesakes(self._keystone, self._kind, self._fields)[0]
            elif adopted:
                row = row_of(self._keystone, live) or {}
            else:
                return wanted
        except Unanswered:
            return held
        return Claim(_description_of(row), detach=True, adopted=True)


def _description_of(row: Manifest) -> str:
    """K-ORC clears the description of a row unless its object repeats it."""
    return str(row.get("description") or "")[:LONGEST_DESCRIPTION]
