"""What a person should know of a resource although it may be done."""

from collections.abc import Iterable

from ..api.resources import Manifest
from ..kube.conditions import UNDECLARED_SERVICES, UNKNOWN_FIELDS

_TYPES = (UNDECLARED_SERVICES, UNKNOWN_FIELDS)


def notices_in(conditions: Iterable[Manifest]) -> list[str]:
    return [one.get("message", "") for one in conditions if one["type"] in _TYPES and one["status"] == "True"]


def notices_of(cr: Manifest) -> list[str]:
    return notices_in(cr.get("status", {}).get("conditions") or ())
