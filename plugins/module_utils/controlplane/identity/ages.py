"""When a credential was issued. Its K-ORC object says so, since a status and a creation time are lost in a restore."""

from datetime import UTC, datetime, timedelta

from ...api.controlplane.paths import value_at
from ...api.resources import Manifest
from ...credentials.korc import status

ISSUED_AT = "smalt/issued-at"
# The API allows more days than a date can hold.
_MOST_DAYS = 365_000


def issued_at(korc: Manifest, owner: Manifest) -> datetime:
    """Of an ApplicationCredential, or of a User's password. For one from a predecessor, the owner's status tells."""
    if noted := time_in(korc, ISSUED_AT):
        return noted
    # A preview's object may have no time yet.
    created = parsed(korc["metadata"].get("creationTimestamp")) or datetime.now(UTC)
    if korc["kind"] == "User":
        return parsed(value_at(owner, "status.account.lastPasswordRotation")) or created
    reported = value_at(owner, "status.adminApplicationCredential") or {}
    is_same = reported.get("id") == status.row_id(korc)
    return min(created, (parsed(reported.get("lastRotation")) if is_same else None) or created)


def time_in(manifest: Manifest, annotation: str) -> datetime | None:
    return parsed(manifest["metadata"].get("annotations", {}).get(annotation))


def parsed(text: str | None) -> datetime | None:
    """None for anything but a time. One without a zone is in UTC."""
    try:
        moment = datetime.fromisoformat(text or "")
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (OverflowError, ValueError):
        return None


def days_after(moment: datetime, days: int) -> datetime:
    try:
        return moment + timedelta(days=min(days, _MOST_DAYS))
    except OverflowError:
        return moment


def stamp(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
