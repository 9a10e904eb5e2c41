"""Finds the flaws of a value, with the functions that the types of its parts name."""

from collections.abc import Iterator
from typing import Any

from ..admission import Review
from ..flaws import Flaw, weigh_flaws
from .checking import child_path
from .language import Schema


def check_flaws(review: Review, path: str, schema: Schema, value: Any, old: Any) -> None:
    weigh_flaws(review, _flaws(path, schema, value), _flaws(path, schema, old))


def _flaws(path: str, schema: Schema, value: Any) -> Iterator[Flaw]:
    if value and schema.flaws:
        yield from schema.flaws(path, value)
    if schema.element and isinstance(value, list):
        for index, item in enumerate(value):
            yield from _flaws(f"{path}[{index}]", schema.element, item)
    elif schema.type == "object" and isinstance(value, dict):
        for name, item in value.items():
            if child := schema.child(name):
                yield from _flaws(child_path(schema, path, name), child, item)
