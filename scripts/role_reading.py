"""Which variables a role's files read and set, and which roles they call."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jinja2 import Environment, nodes

from ansible_collections.smalt.openstack.plugins.module_utils.manifests import YAML_LOADER

_CONDITIONS = ("when", "changed_when", "failed_when")
_CALLS = ("ansible.builtin.import_role", "ansible.builtin.include_role")
_BLOCKS = ("block", "rescue", "always")
_SUPPLIED = {"item", "lookup", "omit", "query", "role_name", "undef", *Environment().globals}


@dataclass
class Role:
    name: str
    defaults: dict[str, Any]
    reads: set[str] = field(default_factory=set)
    registers: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)
    # Each role that it calls, with the variables that the call gives.
    calls: list[tuple[str, set[str]]] = field(default_factory=list)


def load(file: Path) -> Any:
    return yaml.load(file.read_bytes(), YAML_LOADER) if file.exists() else None


def read_role(folder: Path) -> Role:
    role = Role(folder.name, load(folder / "defaults/main.yml") or {})
    private = load(folder / "vars/main.yml") or {}
    role.sets.update(private)
    role.reads.update(names_in([role.defaults, private]))
    for file in sorted(folder.glob("tasks/*.yml")):
        _read_tasks(role, load(file), set())
    return role


def names_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from names_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from names_in(item)
    elif isinstance(value, str) and ("{{" in value or "{%" in value):
        yield from _free_names(value)


def _read_tasks(role: Role, tasks: list[dict[str, Any]], inherited: set[str]) -> None:
    for task in tasks:
        given = inherited | task.get("vars", {}).keys()
        role.sets |= given
        role.registers.update(filter(None, [task.get("register")]))
        for key, value in task.items():
            if key in _BLOCKS:
                _read_tasks(role, value, given)
            elif key in _CONDITIONS:
                role.reads.update(names_in([f"{{{{ {one} }}}}" for one in (value if type(value) is list else [value])]))
            else:
                role.reads.update(names_in(value))
            if key in _CALLS:
                role.calls.append((value["name"].removeprefix("smalt.openstack."), given))


@cache
def _free_names(template: str) -> frozenset[str]:
    """Jinja's `find_undeclared_variables` would compile the template, and so need all of Ansible's filters."""
    names = list(Environment().parse(template).find_all(nodes.Name))
    free = {name.name for name in names} - {name.name for name in names if name.ctx != "load"} - _SUPPLIED - {"loop"}
    return frozenset(name for name in free if not name.startswith("ansible_"))
