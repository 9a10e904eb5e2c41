"""Fills in defaults. It runs before any check, so it passes over values of the wrong type."""

from copy import deepcopy
from typing import Any

from ..resources import Manifest
from .language import Schema


def with_defaults(schema: Schema, value: Any, whole: Manifest, *, webhook: bool = True) -> Any:
    """A copy of `value`, which is part of the object `whole`. Nulls go, as in the API server; empty values stay."""
    if schema.type == "array" and schema.element and isinstance(value, list):
        return [with_defaults(schema.element, item, whole, webhook=webhook) for item in value]
    if schema.type != "object" or not isinstance(value, dict):
        return deepcopy(value)

    filled = dict(value)
    for name, field in schema.fields.items():
        if filled.get(name) is None and field.default is not None:
            filled[name] = field.default
        if webhook and field.webhook_default is not None and _is_unset(field, filled.get(name)):
            default = field.webhook_default(whole) if callable(field.webhook_default) else field.webhook_default
            if default is not None:
                filled[name] = default

    copy = {}
    for name, item in filled.items():
        child = schema.child(name)
        if child is None or child.type == "any":
            copy[name] = deepcopy(item)
        elif item is not None:
            copy[name] = with_defaults(child, item, whole, webhook=webhook)
    return copy


def _is_unset(field: Schema, value: Any) -> bool:
    is_unset_number = type(value) is int and value == field.unset_value
    return value is None or is_unset_number or (field.type == "string" and value == "")
