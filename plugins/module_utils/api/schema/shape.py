"""Finds wrong types and unknown fields in a user's file, as the API server's strict decoding does."""

import re
from collections.abc import Iterator
from typing import Any

from ..admission import Review
from ..suggestions import did_you_mean
from .checking import child_path
from .language import Schema, Type

_ACCEPTED: dict[Type, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "boolean": (bool,),
    "object": (dict,),
    "array": (list,),
    "int-or-string": (int, str),
}
_NAMES = {
    str: "a string",
    int: "a whole number",
    float: "a decimal number",
    bool: "true or false",
    dict: "a mapping",
    list: "a list",
    type(None): "nothing",
}


def conform(review: Review, path: str, schema: Schema, value: Any) -> Any:
    """A copy that has the schema's shape, so that the other rules can still run. Refuses what it had to change."""
    if schema.type == "any":
        return value
    if type(value) not in _ACCEPTED[schema.type]:
        review.refuse(path, _mismatch(schema.type, value))
        return _nearest_value(schema, value)
    if isinstance(value, list) and schema.element:
        return [conform(review, f"{path}[{index}]", schema.element, item) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value

    conforming = {}
    for name, item in value.items():
        here, child = child_path(schema, path, name), schema.child(name)
        if child is None:
            hint = f"; set this in {schema.moved[name]}" if name in schema.moved else did_you_mean(name, schema.fields)
            review.refuse(here, f"unknown field{hint}")
        elif item is not None:
            conforming[name] = conform(review, here, child, item)
    return conforming


def unknown_paths(path: str, schema: Schema, value: Any) -> Iterator[str]:
    if schema.element and isinstance(value, list):
        for index, item in enumerate(value):
            yield from unknown_paths(f"{path}[{index}]", schema.element, item)
    elif schema.type == "object" and isinstance(value, dict):
        for name, item in value.items():
            here, child = child_path(schema, path, name), schema.child(name)
            yield from unknown_paths(here, child, item) if child else [here]


def _mismatch(wanted: Type, value: Any) -> str:
    expected = " or ".join(_NAMES[accepted] for accepted in _ACCEPTED[wanted])
    if str in _ACCEPTED[wanted] and isinstance(value, bool):
        return (
            f"must be {expected}, but unquoted true, false, yes, no, on and off are booleans; put the value in quotes"
        )
    if str in _ACCEPTED[wanted] and isinstance(value, int | float):
        return f"must be {expected}, but without quotes this is {_NAMES[type(value)]}; put the value in quotes"
    quoted = (wanted == "integer" and _is_digits(value)) or (wanted == "boolean" and value in ("true", "false"))
    return f"must be {expected}, not {_NAMES[type(value)]}" + ("; remove the quotes" if quoted else "")


def _nearest_value(schema: Schema, value: Any) -> Any:
    if schema.type == "integer":
        return int(value) if _is_digits(value) else schema.default or schema.minimum or 1
    if schema.type == "boolean":
        return value != "false"
    if str in _ACCEPTED[schema.type]:
        return str(value) if isinstance(value, int | float) else ""
    return _ACCEPTED[schema.type][0]()


def _is_digits(value: Any) -> bool:
    return isinstance(value, str) and re.fullmatch(r"-?[0-9]{1,18}", value) is not None
