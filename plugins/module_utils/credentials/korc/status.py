"""Reading the status of a K-ORC object, which has `Available` and `Progressing` where others have `Ready`."""

import jmespath

from ...api.resources import Manifest
from ...kube.clock import Clock
from ...kube.conditions import find_condition, has_condition

INVALID_CONFIGURATION = "InvalidConfiguration"
_TERMINAL_REASONS = (INVALID_CONFIGURATION, "UnrecoverableError")
_NO_MATCH = "Waiting for OpenStack resource to be created externally"
_SEVERAL_MATCHES = "found more than one matching OpenStack resource during import"
_IMPORT_GRACE_SECONDS = 120

_ID = jmespath.compile("status.id || ''")
_MESSAGES = jmespath.compile("status.conditions[?message].message || `[]`")
_APPLIED_PASSWORD = jmespath.compile("status.resource.appliedPasswordRef || ''")
_UNRESTRICTED = jmespath.compile("status.resource && status.resource.unrestricted == `true`")


def title(korc: Manifest) -> str:
    return f'{korc["kind"]} "{korc["metadata"]["name"]}"'


def row_id(korc: Manifest | None) -> str:
    return str(_ID.search(korc))


def messages(korc: Manifest) -> list[str]:
    return list(_MESSAGES.search(korc))


def applied_password(user: Manifest) -> str:
    """The name of the Secret whose password K-ORC last recorded as sent."""
    return str(_APPLIED_PASSWORD.search(user))


def is_unrestricted(credential: Manifest) -> bool | None:
    """None until K-ORC has reported on the row."""
    answer = _UNRESTRICTED.search(credential)
    return answer if isinstance(answer, bool) else None


def is_terminating(korc: Manifest) -> bool:
    return "deletionTimestamp" in korc["metadata"]


def is_import(korc: Manifest) -> bool:
    return bool(korc["spec"].get("managementPolicy") == "unmanaged")


def is_detached(korc: Manifest) -> bool:
    """Whether the row outlives the managed object."""
    return bool(korc["spec"].get("managedOptions", {}).get("onDelete") == "detach")


def description(korc: Manifest) -> str:
    """What a managed object writes on its row."""
    return str(korc["spec"].get("resource", {}).get("description", ""))


def is_available(korc: Manifest) -> bool:
    """At whatever generation."""
    return _availability(korc).get("status") == "True" and not is_terminating(korc)


def is_current(korc: Manifest) -> bool:
    return has_condition(korc, "Available") and not is_terminating(korc)


def terminal_error(korc: Manifest) -> Manifest | None:
    """The condition with which K-ORC has given up on this generation."""
    progress = find_condition(korc, "Progressing") or {}
    current = progress.get("observedGeneration") == korc["metadata"].get("generation")
    return progress if current and progress.get("reason") in _TERMINAL_REASONS else None


def matches_nothing(korc: Manifest) -> bool:
    """An import with no match does not fail. It waits for ever."""
    availability = _availability(korc)
    return availability.get("status") == "False" and _NO_MATCH in availability.get("message", "")


def matches_several(korc: Manifest) -> bool:
    return _SEVERAL_MATCHES in (terminal_error(korc) or {}).get("message", "")


def is_stalled(korc: Manifest, clock: Clock) -> bool:
    since = _availability(korc).get("lastTransitionTime")
    return matches_nothing(korc) and since is not None and clock.seconds_since(since) > _IMPORT_GRACE_SECONDS


def progress(korc: Manifest) -> str:
    """What keeps the object from being available, in K-ORC's words where it has any."""
    if is_terminating(korc):
        return f"{title(korc)} is being deleted"
    availability = _availability(korc)
    said = availability.get("message") if availability.get("status") != "True" else ""
    return f"{title(korc)} is not yet Available" + (f": {said}" if said else "")


def _availability(korc: Manifest) -> Manifest:
    return find_condition(korc, "Available") or {}
