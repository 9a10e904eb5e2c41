"""Why a workload gets no pod. Except for a Deployment, only its controller's events say so."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..api.resources import Manifest
from .conditions import truncate

REFUSED = "FailedCreate"
_MAX_MESSAGE_BYTES = 1024
# Each try has another generated name.
_PREAMBLE = re.compile(r'^(\(combined from similar events\): )?(Error creating: )?(pods "[^"]*" is forbidden: )?')


class Refusal(NamedTuple):
    message: str
    since: str


def time_of_event(event: Manifest) -> str:
    repeated = (event.get("series") or {}).get("lastObservedTime")
    return str(event.get("lastTimestamp") or repeated or event["metadata"]["creationTimestamp"])


def refusal_in(events: Iterable[Manifest], created: Iterable[Manifest]) -> Refusal | None:
    """The latest, unless the workload has created one of these objects since."""
    newest = max((one["metadata"]["creationTimestamp"] for one in created), default="")
    current = [event for event in events if event.get("reason") == REFUSED and time_of_event(event) > newest]
    if not current:
        return None
    said = _PREAMBLE.sub("", " ".join(max(current, key=time_of_event).get("message", "").split()))
    first = min(event.get("firstTimestamp") or time_of_event(event) for event in current)
    return Refusal(truncate(said, _MAX_MESSAGE_BYTES), max(first, newest))
