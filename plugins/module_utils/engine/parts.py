"""The parts of an object that a pass uses, and their digest. A change elsewhere in the object calls for no pass."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from ..api.resources import Manifest
from ..kube.digests import digest
from ..kube.managed_fields import applied_fields

# Keys from the object's root. A mapping stands for the items of a list that have its values.
Path = Sequence[str | Mapping[str, str]]
# None at all means everything but what ticks.
Parts = Sequence[Path]

# They can be large and many, so the operator never fetches their bodies. Any new version of one counts.
WATCHED_WITHOUT_BODIES = ("ConfigMap", "Secret")
_IDENTITY = ("name", "namespace", "uid", "labels", "deletionTimestamp")
_EDITED = ("uid", "generation", "labels", "annotations", "deletionTimestamp")
# What controllers write on a timer. No step decides by these.
_TICKING_FIELDS = ("refreshTime", "lastSyncTime")
_TICKING_CONDITION_FIELDS = ("lastHeartbeatTime", "lastProbeTime", "lastUpdateTime")
_TICKING_STATUSES = ("HorizontalPodAutoscaler", "PodDisruptionBudget", "VerticalPodAutoscaler")


def picked(manifest: Manifest, parts: Parts) -> Manifest:
    """Only these parts, and what names the object. A caller thus cannot come to depend on more than it said."""
    if not parts:
        return manifest
    found: Manifest = _pick(manifest, [("apiVersion",), ("kind",), *(("metadata", key) for key in _IDENTITY), *parts])
    return found


def digest_of(manifest: Manifest, parts: Parts) -> str:
    """Empty where any new version counts: an object without a status has nothing that ticks, and may be a Secret."""
    # Who else manages a namespace's labels matters to a pass.
    if not parts and ("status" not in manifest or manifest["kind"] == "Namespace"):
        return ""
    used = picked(manifest, parts) if parts else _without_ticks(manifest)
    return digest(json.dumps(used, sort_keys=True))[:16]


def fingerprint_of(cr: Manifest) -> str:
    """It changes with each edit of a resource that calls for a pass, and with no write of its status."""
    return digest(json.dumps([cr["metadata"].get(part) or None for part in _EDITED], sort_keys=True))[:16]


def _pick(value: Any, paths: Sequence[Path]) -> Any:
    if not all(paths):
        return value
    if isinstance(value, dict):
        kept = ((key, [path[1:] for path in paths if path[0] == key]) for key in value)
        found = ((key, rests, _pick(value[key], rests)) for key, rests in kept if rests)
        # A container that has none of the parts is the same as none.
        return {key: item for key, rests, item in found if item not in ({}, []) or not all(rests)}
    if isinstance(value, list):
        matched = ((item, [path[1:] for path in paths if _is_chosen(item, path[0])]) for item in value)
        return [_pick(item, rests) for item, rests in matched if rests]
    return value


def _is_chosen(item: Any, selector: str | Mapping[str, str]) -> bool:
    return isinstance(item, dict) and isinstance(selector, Mapping) and selector.items() <= item.items()


def _without_ticks(manifest: Manifest) -> Manifest:
    metadata = _without(manifest["metadata"], ("resourceVersion",)) | {"managedFields": applied_fields(manifest)}
    status = {} if manifest["kind"] in _TICKING_STATUSES else _without(manifest["status"], _TICKING_FIELDS)
    if isinstance(status, dict) and isinstance(status.get("conditions"), list):
        status["conditions"] = [_without(each, _TICKING_CONDITION_FIELDS) for each in status["conditions"]]
    return {**manifest, "metadata": metadata, "status": status}


def _without(value: Any, keys: Sequence[str]) -> Any:
    return {key: item for key, item in value.items() if key not in keys} if isinstance(value, dict) else value
