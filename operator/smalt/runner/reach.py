"""Which variables a task's templates can reach. It errs towards more: any word in a template counts as a name."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

_WORD = re.compile(r"[A-Za-z_]\w*")
# These look variables up by a name that is computed.
_INDIRECT = {"hostvars", "lookup", "q", "query", "vars"}
# What the collection's actions read for themselves.
_ALWAYS = {"ansible_facts", "role_name"}
_OWN_PREFIX = "smalt_"


def reachable_names(templated: Any, conditions: Iterable[Any], variables: Mapping[str, Any]) -> frozenset[str] | None:
    """None if it may be any of them."""
    pending = {*_ALWAYS, *(name for name in variables if name.startswith(_OWN_PREFIX)), *_words_in(templated)}
    pending.update(*(_words(str(condition)) for condition in conditions))
    found: set[str] = set()
    while pending:
        name = pending.pop()
        if name in _INDIRECT:
            return None
        found.add(name)
        pending |= {*_words_in(variables.get(name))} - found
    return frozenset(found)


def _words_in(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from _words_in([*value.keys(), *value.values()])
    elif isinstance(value, list):
        for item in value:
            yield from _words_in(item)
    elif isinstance(value, str) and ("{{" in value or "{%" in value):
        yield from _words(str.__str__(value))


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text))
