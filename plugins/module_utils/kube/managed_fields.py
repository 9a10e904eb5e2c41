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


def keeps_applied(live: Manifest, preview: Manifest, manager: str = FIELD_MANAGER) -> bool:
    """Whether a dry run leaves the manager's own fields as they are. The rest is admission's, such as a timestamp."""
    fields = applied_fields(live, manager)
    is_same = bool(fields) and fields == applied_fields(preview, manager)
    return is_same and owned_part(live, fields) == owned_part(preview, fields)


def owned_part(value: Any, fields: Fields) -> Any:
    members = {key: below for key, below in fields.items() if key != "."}
    if members and isinstance(value, dict):
        return {key[2:]: owned_part(value.get(key[2:]), below) for key, below in members.items()}
    if members and isinstance(value, list):
        return [owned_part(item, below) for item, below in _owned_items(value, members)]
    return value


def displaced_managers(before: Manifest, after: Manifest) -> list[str]:
    """Those who lost a field to Smalt's write."""
    kept = after["metadata"].get("managedFields") or ()
    return sorted(
        {
            entry["manager"]
            for entry in before["metadata"].get("managedFields") or ()
            if entry["manager"] != FIELD_MANAGER and entry.get("subresource") != "status" and entry not in kept
        }
    )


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
    owned = _owned_items(live, members)
    return len(owned) == len(wanted) and all(
        _matches(item, live_item, fields) for item, (live_item, fields) in zip(wanted, owned, strict=True)
    )


def _owned_items(live: list[Any], members: Fields) -> list[tuple[Any, Fields]]:
    selectors = [(key[0], json.loads(key[2:]), fields) for key, fields in members.items()]
    return [(item, fields) for item in live for form, key, fields in selectors if selects(form, key, item)]


def selects(form: str, key: Any, item: Any) -> bool:
    if form == "k":
        return isinstance(item, dict) and all(item.get(name) == value for name, value in key.items())
    return form == "v" and _same(key, item)


def _same(left: Any, right: Any) -> bool:
    """Equality in which `true` is not `1`."""
    return bool(left == right) and isinstance(left, bool) == isinstance(right, bool)
