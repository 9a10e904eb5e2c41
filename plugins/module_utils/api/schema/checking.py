"""Holds a value against its schema's constraints and rules, as the API server does.

Types and unknown fields are the business of `shape`, which only a user's file needs.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from ..admission import Finding, Review, not_supported
from .language import Rule, Schema

_INTEGER_BITS = {"int32": 31, "int64": 63}


def check_schema(review: Review, path: str, schema: Schema, value: Any, old: Any = None) -> None:
    """Add what is wrong with `value`, except at paths that the review already refuses. `old` is the stored value."""
    refused = {finding.path for finding in review.errors}
    review.errors += [finding for finding in _check(schema, value, old, path) if finding.path not in refused]


def child_path(schema: Schema, path: str, key: str | int) -> str:
    if schema.element:
        return f"{path}[{key}]"
    return f"{path}.{key}" if path else str(key)


def matches(pattern: str, text: str) -> bool:
    return _compiled(pattern).search(text) is not None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    # In Go, `$` does not match before a final newline, and `\d` is ASCII.
    return re.compile(pattern[:-1] + r"\Z" if pattern.endswith("$") else pattern, re.ASCII)


def _check(schema: Schema, value: Any, old: Any, path: str) -> Iterator[Finding]:
    if finding := _check_constraints(schema, value, path):
        yield finding
    if schema.type == "object" and isinstance(value, dict):
        yield from _check_object(schema, value, old if isinstance(old, dict) else {}, path)
    elif schema.element and isinstance(value, list):
        yield from _check_list(schema, schema.element, value, old if isinstance(old, list) else [], path)
    for rule in schema.rules:
        yield from _check_rule(rule, value, old, path)


def _check_object(schema: Schema, value: dict[str, Any], old: dict[str, Any], path: str) -> Iterator[Finding]:
    for name, field in schema.fields.items():
        if field.is_required and name not in value:
            yield _missing(field, child_path(schema, path, name))
    for name, item in value.items():
        if child := schema.child(name):
            yield from _check(child, item, old.get(name), child_path(schema, path, name))


def _check_list(schema: Schema, element: Schema, items: list[Any], old: list[Any], path: str) -> Iterator[Finding]:
    # Only the items of a list-map have a stored counterpart.
    stored = {_identity(schema, item): item for item in old} if schema.list_keys else {}
    seen = set()
    for index, item in enumerate(items):
        identity = _identity(schema, item)
        if identity and identity in seen:
            yield Finding(f"{path}[{index}]", f"an earlier entry is also {identity}", "Duplicate")
        seen.add(identity)
        yield from _check(element, item, stored.get(identity), f"{path}[{index}]")


def _identity(schema: Schema, item: Any) -> str:
    if schema.list_keys and isinstance(item, dict):
        return ", ".join(f"{key}={item.get(key)}" for key in schema.list_keys)
    return repr(item) if schema.unique else ""


def _check_rule(rule: Rule, value: Any, old: Any, path: str) -> Iterator[Finding]:
    if rule.is_transition and old is None:
        return
    arguments = (value, old) if rule.is_transition else (value,)
    try:
        if rule.holds(*arguments):
            return
    except KeyError:
        return  # A required field is absent, which has a finding of its own.
    for suffix, message in rule.explain(*arguments) if rule.explain else [("", rule.message)]:
        yield Finding(path + suffix, message)


def _check_constraints(schema: Schema, value: Any, path: str) -> Finding | None:
    if schema.enum:
        return None if value in schema.enum else not_supported(path, value, schema.enum)
    if value == "" and schema.min_size:
        return _missing(schema, path)
    problem = _number_problem(schema, value) if isinstance(value, int) else _size_problem(schema, value)
    if problem:
        return Finding(path, f"{_name(path)} {problem}")
    if schema.pattern and isinstance(value, str) and not matches(schema.pattern, value):
        return Finding(path, schema.mismatch or f"{_name(path)} must match {schema.pattern}")
    return None


def _number_problem(schema: Schema, value: int) -> str:
    low, high = schema.minimum, schema.maximum
    if low is not None and high is not None and not low <= value <= high:
        return f"must be between {low} and {high}"
    if low is not None and value < low:
        return f"must be at least {low}" if low else "must be non-negative"
    if high is not None and value > high:
        return f"must be at most {high}"
    if schema.multiple_of and value % schema.multiple_of:
        return f"must be a multiple of {schema.multiple_of}"
    bits = _INTEGER_BITS.get(schema.format, 63)
    return "" if -(2**bits) <= value < 2**bits else f"must fit in a {bits + 1}-bit integer"


def _size_problem(schema: Schema, value: Any) -> str:
    if not isinstance(value, str | list | dict):
        return ""
    unit = "characters" if isinstance(value, str) else "entries"
    if schema.min_size and len(value) < schema.min_size:
        return f"must have at least {schema.min_size} {unit}" if schema.min_size > 1 else "must not be empty"
    if schema.max_size is not None and len(value) > schema.max_size:
        return f"must have at most {schema.max_size} {unit}"
    return ""


def _missing(schema: Schema, path: str) -> Finding:
    return Finding(path, schema.missing or f"{_name(path)} must be set", "Required")


def _name(path: str) -> str:
    return "the value" if path.endswith("]") else path.rpartition(".")[2]
