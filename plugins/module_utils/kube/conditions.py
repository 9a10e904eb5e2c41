"""Reading conditions off any object, and merging a pass's conditions into a stored list."""

from collections.abc import Iterable, Mapping

from ..api.resources import Manifest

READY = "Ready"
# These two are true while there are any, and otherwise absent.
UNKNOWN_FIELDS = "UnknownFields"
UNDECLARED_SERVICES = "UndeclaredServices"
_MAX_MESSAGE_BYTES = 32768


def truncate(text: str, limit: int) -> str:
    encoded = text.encode(errors="replace")
    return text if len(encoded) <= limit else encoded[: limit - 3].decode(errors="ignore") + "..."


def find_condition(manifest: Manifest | None, kind: str) -> Manifest | None:
    conditions = ((manifest or {}).get("status") or {}).get("conditions") or ()
    return next((condition for condition in conditions if condition.get("type") == kind), None)


def has_condition(manifest: Manifest | None, kind: str = READY) -> bool:
    """Whether a condition, by default Ready, is True and does not say that it is about an older generation."""
    condition = find_condition(manifest, kind)
    return manifest is not None and condition is not None and is_current_and_true(condition, manifest)


def is_current_and_true(condition: Manifest, manifest: Manifest) -> bool:
    generation = manifest["metadata"].get("generation", 0)
    return condition.get("status") == "True" and (condition.get("observedGeneration") or generation) >= generation


def first_unmet(manifest: Manifest) -> Manifest | None:
    """Conditions are stored in the order of the steps, so the first false one is what the others wait for."""
    generation = manifest["metadata"].get("generation", 0)
    unmet = [
        condition
        for condition in manifest.get("status", {}).get("conditions") or ()
        if condition["status"] != "True"
        and condition["type"].endswith(READY)
        and condition.get("reason") != "NotAllReady"
        and (condition.get("observedGeneration") or generation) >= generation
    ]
    return min(unmet, key=lambda condition: condition.get("reason") != "InvalidSpec", default=None)


def new_condition(kind: str, status: bool, reason: str, message: str, generation: int) -> Manifest:
    return {
        "type": kind,
        "status": str(status),
        "reason": reason,
        "message": truncate(message, _MAX_MESSAGE_BYTES),
        "observedGeneration": generation,
    }


def merge_conditions(stored: Iterable[Manifest], updates: Mapping[str, Manifest | None], now: str) -> list[Manifest]:
    """Keep the stored order, and move lastTransitionTime only where the status flips."""
    merged = {condition["type"]: condition for condition in stored}
    for kind, update in updates.items():
        if update is None:
            merged.pop(kind, None)
            continue
        before = merged.get(kind, {})
        since = before.get("lastTransitionTime", now) if before.get("status") == update["status"] else now
        merged[kind] = {**update, "lastTransitionTime": since}
    return list(merged.values())
