"""Making K-ORC look again at an object that it is done with, as when it took a passing failure for a lasting one."""

from ...api.resources import Manifest
from ...engine.cluster import Cluster
from ...kube.clock import Clock
from ...kube.digests import digest
from ...kube.errors import ApiError, StepError, Unreachable, failing_as
from . import status
from .failures import UNREACHABLE, classify

UNLATCHED_AT = "c5c3.io/korc-transport-unlatched-at"
_INTERVAL_SECONDS = 30
_PASSING_CODES = (404, 409, 429, 500, 503, 504)
_STAMP_ATTEMPTS = 3
_LOGIN_EXPIRED = "Unable to re-authenticate"
# A revoked credential's token gets a 404 for any request, which K-ORC takes for the end of an imported row.
_SEEMS_DELETED = "resource has been deleted from OpenStack"
# K-ORC takes a list that fails for an empty one, and gives up in these words.
_UNCONFIRMED_ASSIGNMENT = "role assignment succeeded but could not be found"
_CONFLICT = "but got 409 instead"
# Of any other kind, the row in the way may be someone else's, and a second try would take it.
_SAFE_TO_ADOPT = ("ApplicationCredential", "Region")


def is_latched(korc: Manifest) -> bool:
    error = status.terminal_error(korc) or {}
    message = error.get("message", "")
    if error.get("reason") != status.INVALID_CONFIGURATION:
        return _UNCONFIRMED_ASSIGNMENT in message or _SEEMS_DELETED in message
    missed_its_row = korc["kind"] in _SAFE_TO_ADOPT and _CONFLICT in message
    return classify(message) == UNREACHABLE or _LOGIN_EXPIRED in message or missed_its_row


def is_due(korc: Manifest, clock: Clock) -> bool:
    """Each object has its own offset, so that those which latched together do not retry together."""
    try:
        age = clock.seconds_since(korc["metadata"].get("annotations", {}).get(UNLATCHED_AT, ""))
    except (TypeError, ValueError):
        return True
    offset = _INTERVAL_SECONDS * int(digest(korc["metadata"]["uid"])[:8], 16) / 2**32
    return age < 0 or age >= _INTERVAL_SECONDS + offset


def unlatch(cluster: Cluster, korc: Manifest) -> Manifest:
    """The object, without its `Progressing` condition if that was a latch which is due."""
    with failing_as("TransportErrorRetryFailed", prefix="clearing a latched transport error"):
        return reopen(cluster, korc) if is_latched(korc) else korc


def reopen(cluster: Cluster, korc: Manifest, **status_fields: Manifest | None) -> Manifest:
    """K-ORC looks at an object that has no `Progressing` condition. Does nothing if the last time was too recent."""
    if not is_due(korc, cluster.run.clock):
        return korc
    kept = [condition for condition in korc["status"]["conditions"] if condition["type"] != "Progressing"]
    try:
        cleared = cluster.patch(korc, {"status": {"conditions": kept, **status_fields}}, "status", exact_version=True)
    except StepError as error:
        if _is_passing(error):
            return korc
        raise
    _stamp(cluster, cleared)
    return cleared


def _is_passing(error: StepError) -> bool:
    if isinstance(error, Unreachable):
        return error.timed_out
    return isinstance(error, ApiError) and error.code in _PASSING_CODES


def _stamp(cluster: Cluster, korc: Manifest) -> None:
    """Without the stamp the next retry only comes early, so a failure here stops nothing."""
    for attempts_left in reversed(range(_STAMP_ATTEMPTS)):
        try:
            cluster.patch(korc, {"metadata": {"annotations": {UNLATCHED_AT: cluster.run.clock.timestamp()}}})
        except StepError as error:
            if not attempts_left:
                cluster.run.warnings.append(f"The time of the retry was not recorded: {error}")
        else:
            return
