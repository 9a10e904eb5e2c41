"""Working out a server-side apply locally, for check mode where the server gives no dry run."""

import json
from typing import Any

from ..api.resources import Manifest
from .client import FIELD_MANAGER
from .managed_fields import Fields, applied_fields, selects

_BUILT_IN_GROUPS = ("networking.k8s.io/", "rbac.authorization.k8s.io/")


def applied_locally(live: Manifest | None, wanted: Manifest, manager: str = FIELD_MANAGER) -> Manifest:
    """What the apply would leave, without the server's defaults for new fields."""
    if live is None:
        return wanted
    custom = "." in live["apiVersion"] and not live["apiVersion"].startswith(_BUILT_IN_GROUPS)
    result: Manifest = _applied(live, wanted, applied_fields(live, manager) or None, custom)
    return result


def _applied(live: Any, wanted: Any, fields: Fields | None, custom: bool) -> Any:
    """`fields` is None where the manager owns nothing, and empty where it owns the value whole."""
    if isinstance(wanted, dict) and isinstance(live, dict) and (fields != {} or not wanted):
        return _applied_mapping(live, wanted, fields or {}, custom)
    keyed = [(json.loads(key[2:]), below) for key, below in (fields or {}).items() if key.startswith("k:")]
    if keyed and isinstance(wanted, list) and isinstance(live, list):
        return _applied_items(live, wanted, keyed, custom)
    # Within a list that is owned whole, a CRD's defaults cannot be told from what was applied.
    return live if custom and isinstance(live, list) and _adds_only_scalars(live, wanted) else wanted


def _applied_mapping(live: Manifest, wanted: Manifest, owned: Fields, custom: bool) -> Manifest:
    # Others may have entries in these two.
    wanted = {key: {} for key in ("labels", "annotations") if f"f:{key}" in owned} | wanted
    merged = {key: value for key, value in live.items() if f"f:{key}" not in owned}
    merged |= {key: _applied(live.get(key), value, owned.get(f"f:{key}"), custom) for key, value in wanted.items()}
    # Go drops an empty list or map.
    return {key: value for key, value in merged.items() if value not in ([], {}) or live.get(key) == value}


def _applied_items(live: list[Any], wanted: list[Any], keyed: list[tuple[Manifest, Fields]], custom: bool) -> list[Any]:
    def fields_of(item: Manifest) -> Fields | None:
        return next((below for key, below in keyed if selects("k", key, item)), None)

    def counterpart(item: Manifest) -> Manifest | None:
        identity = {name: item[name] for name in keyed[0][0] if name in item}
        return next((other for other in live if selects("k", identity, other)), None)

    pairs = [(counterpart(item), item) for item in wanted]
    others = [item for item in live if fields_of(item) is None and all(item is not old for old, _ in pairs)]
    return [_applied(old, item, fields_of(old), custom) if old else item for old, item in pairs] + others


def _adds_only_scalars(live: Any, wanted: Any) -> bool:
    if isinstance(live, list) and isinstance(wanted, list):
        return len(live) == len(wanted) and all(map(_adds_only_scalars, live, wanted))
    if isinstance(live, dict) and isinstance(wanted, dict):
        added = (value for key, value in live.items() if key not in wanted)
        kept = (_adds_only_scalars(live.get(key), value) for key, value in wanted.items())
        return all(kept) and not any(isinstance(value, dict | list) for value in added)
    return bool(live == wanted)
