"""Telling from an object's managedFields, with no request, that an apply would change nothing."""

import json
from collections.abc import Sequence
from typing import Any

from ..api.resources import Manifest
from .client import FIELD_MANAGER

Fields = dict[str, Any]


def applied_fields(live: Manifest, manager: str = FIELD_MANAGER) -> Fields:
    """The fields that Smalt's last apply set, as the API server records them."""
    for entry in live["metadata"].get("managedFields") or ():
        if entry["manager"] == manager and entry["operation"] == "Apply" and not entry.get("subresource"):
            fields: Fields = entry.get("fieldsV1", {})
            return fields
    return {}


def is_applied(live: Manifest, path: Sequence[str]) -> bool:
    fields = applied_fields(live)
    for key in path:
        if f"f:{key}" not in fields:
            return False
        fields = fields[f"f:{key}"]
    return True


def is_settled(live: Manifest, wanted: Manifest) -> bool:
    """True only if Smalt owns exactly the wanted fields and each has the wanted value. False means "not sure"."""
    metadata = {key: value for key, value in wanted["metadata"].items() if key not in ("name", "namespace")}
    body = {key: value for key, value in wanted.items() if key not in ("apiVersion", "kind", "metadata")}
    fields = applied_fields(live)
    return bool(fields) and _matches({**body, "metadata": metadata} if metadata else body, live, fields)


def _matches(wanted: Any, live: Any, fields: Fields) -> bool:
    members = {key: value for key, value in fields.items() if key != "."}
    if not members:
        # The field is owned whole. Go drops an empty list or map, and a zero, where it may.
        return _same(wanted, live) or (live is None and not wanted)
    if isinstance(wanted, dict) and isinstance(live, dict):
        return members.keys() == {f"f:{key}" for key in wanted} and all(
            _matches(value, live.get(key), members[f"f:{key}"]) for key, value in wanted.items()
        )
    if isinstance(wanted, list) and isinstance(live, list):
        return len(members) == len(wanted) and _items_match(wanted, live, members)
    return False


def _items_match(wanted: list[Any], live: list[Any], members: Fields) -> bool:
    """Compare a keyed list or a set with those live items that Smalt owns, in order."""
    selectors = [(key[0], json.loads(key[2:]), fields) for key, fields in members.items()]
    owned = [(item, fields) for item in live for form, key, fields in selectors if _selects(form, key, item)]
    return len(owned) == len(wanted) and all(
        _matches(item, live_item, fields) for item, (live_item, fields) in zip(wanted, owned, strict=True)
    )


def _selects(form: str, key: Any, item: Any) -> bool:
    if form == "k":
        return isinstance(item, dict) and all(item.get(name) == value for name, value in key.items())
    return form == "v" and _same(key, item)


def _same(left: Any, right: Any) -> bool:
    """Equality in which `true` is not `1`."""
    return bool(left == right) and isinstance(left, bool) == isinstance(right, bool)


def applied_locally(live: Manifest | None, wanted: Manifest, manager: str = FIELD_MANAGER) -> Manifest:
    """What an apply would leave, without the server's defaults for new fields. For when there is no dry run."""
    result: Manifest = _applied(live, wanted, applied_fields(live, manager) or None) if live else wanted
    return result


def _applied(live: Any, wanted: Any, fields: Fields | None) -> Any:
    """`fields` is None where Smalt owns nothing, and empty where it owns the value whole."""
    if isinstance(wanted, dict) and isinstance(live, dict) and (fields != {} or not wanted):
        owned = fields or {}
        # Others may have entries in these two.
        wanted = {key: {} for key in ("labels", "annotations") if f"f:{key}" in owned} | wanted
        kept = {key: value for key, value in live.items() if f"f:{key}" not in owned}
        merged = kept | {key: _applied(live.get(key), value, owned.get(f"f:{key}")) for key, value in wanted.items()}
        # Go drops an empty list or map.
        return {key: value for key, value in merged.items() if value not in ([], {}) or live.get(key) == value}
    keyed = [(json.loads(key[2:]), below) for key, below in (fields or {}).items() if key.startswith("k:")]
    if not (keyed and isinstance(wanted, list) and isinstance(live, list)):
        return wanted

    def fields_of(item: Manifest) -> Fields | None:
        return next((below for key, below in keyed if _selects("k", key, item)), None)

    def counterpart(item: Manifest) -> Manifest | None:
        identity = {name: item[name] for name in keyed[0][0] if name in item}
        return next((other for other in live if _selects("k", identity, other)), None)

    pairs = [(counterpart(item), item) for item in wanted]
    others = [item for item in live if fields_of(item) is None and all(item is not old for old, _ in pairs)]
    return [_applied(old, item, fields_of(old)) if old else item for old, item in pairs] + others
