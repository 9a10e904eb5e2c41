"""Which variables a template can reach, and which roles a playbook. It errs towards more: any word counts as a name."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

_WORD = re.compile(r"[A-Za-z_]\w*")
_PART = re.compile(r"smalt\.openstack\.(\w+)")
# These look variables up by a name that is computed.
_INDIRECT = {"hostvars", "lookup", "q", "query", "vars"}
# What the collection's actions read for themselves.
_ALWAYS = {"ansible_facts", "ansible_parent_role_names", "role_name"}
_OWN_PREFIX = "smalt_"


def reachable_names(templated: Any, conditions: Iterable[Any], variables: Mapping[str, Any]) -> frozenset[str] | None:
    """None if it may be any of them."""
    pending = {*_ALWAYS, *(name for name in variables if name.startswith(_OWN_PREFIX)), *_words_in(templated)}
    pending.update(*(_words(str(condition)) for condition in conditions))
    return _closure(pending, variables)


def named_parts(collection: Path, playbooks: Iterable[Path]) -> tuple[list[Path], set[str]]:
    """The files of the roles that the playbooks can come to run, and the actions that those use."""
    files, names = list(playbooks), set[str]()
    for file in files:
        for name in set(_PART.findall(file.read_text())) - names:
            names.add(name)
            files += sorted(collection.glob(f"roles/{name}/[dtv]*/*.yml"))
    return files, {name for name in names if (collection / f"plugins/action/{name}.py").exists()}


def _closure(pending: set[str], variables: Mapping[str, Any]) -> frozenset[str] | None:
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
