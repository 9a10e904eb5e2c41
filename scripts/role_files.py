"""Completes each role's argument spec from what the role reads, and writes its README and metadata from that.

A person writes the `short_description`, and the `type` and `description` of each option. The rest follows.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from reference import markdown, table
from role_reading import Role, load, names_in, read_role

# Ansible validates only the entry point that is called, which is `main`. So no pass pays for a spec under this name.
LEG = "leg"
_SHARED = {
    "smalt_cr": "The registered result of M(smalt.openstack.begin).",
    "smalt_plane": "The registered result of M(smalt.openstack.plane_layout).",
    "smalt_needs": "The registered result of M(smalt.openstack.bootstrap_needs).",
}
_EARLIER = "What an earlier step registers, in the role "
_SPEC_NOTICE = "# `make generate` keeps your descriptions and types, and works out the rest from the role."
_METADATA_NOTICE = "# Written by `make generate`. Without this file, ansible-core 2.19 crashes when it rescues a task."
Spec = dict[str, Any]


class _Dumper(yaml.SafeDumper):
    """Lists stay on one line, which suits ansible-lint."""

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> yaml.SequenceNode:
        return super().represent_sequence(tag, sequence, flow_style=True)


class Roles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._roles = {tasks.parent.name: read_role(tasks.parent) for tasks in sorted(folder.glob("*/tasks"))}
        self.legs = {called for role in self._roles.values() for called, _ in role.calls}
        self.problems: list[str] = []
        self.specs = {name: self._spec(role) for name, role in self._roles.items()}
        for role in self._roles.values():
            self._check_calls(role)

    def files(self) -> Iterator[tuple[Path, str]]:
        for name, spec in self.specs.items():
            specs = {"argument_specs": {LEG if name in self.legs else "main": spec}}
            about = {"author": "The Smalt authors", "description": spec["short_description"], "standalone": False}
            metadata = {"galaxy_info": about, "allow_duplicates": True}
            yield self._folder / name / "meta/argument_specs.yml", _yaml(_SPEC_NOTICE, specs)
            yield self._folder / name / "meta/main.yml", _yaml(_METADATA_NOTICE, metadata)
            yield self._folder / name / "README.md", self._readme(self._roles[name], spec)

    def _spec(self, role: Role) -> Spec:
        entries = (load(self._folder / role.name / "meta/argument_specs.yml") or {}).get("argument_specs", {})
        spec: Spec = dict(entries.get("main") or entries.get(LEG) or {})
        if "short_description" not in spec:
            self._complain(role, "meta/argument_specs.yml needs argument_specs.main.short_description")
        written, options = spec.pop("options", {}), {}
        inputs = self._inputs(role)
        for name in sorted(inputs, key=lambda name: (name not in _SHARED, not name.startswith(role.name), name)):
            if option := self._option(role, name, written.get(name)):
                options[name] = option
            else:
                self._complain(role, f"it reads {name}; give its type and description in meta/argument_specs.yml")
        for name in sorted({*written, *role.defaults} - inputs - _SHARED.keys()):
            if not written.get(name, {}).get("description", "").startswith(_EARLIER):
                self._complain(role, f"nothing reads its option {name}")
        return spec | ({"options": options} if options else {})

    def _inputs(self, role: Role) -> set[str]:
        """With what the roles that it calls need of its caller."""
        called = [self._roles[name] for name, _ in role.calls]
        handed_down = {name for leg in called for name in self._inputs(leg) & _SHARED.keys()}
        return (role.reads | handed_down) - role.sets - role.registers.union(*(leg.registers for leg in called))

    def _option(self, role: Role, name: str, written: Spec | None) -> Spec | None:
        if name in _SHARED:
            return {"type": "dict", "required": True, "description": _SHARED[name]}
        if sources := [other.name for other in self._roles.values() if name in other.registers]:
            return None if name.startswith("__") else {"type": "dict", "description": f"{_EARLIER}{sources[0]}."}
        if not written or not {"type", "description"} <= written.keys():
            return None
        option = {key: value for key, value in written.items() if key not in ("default", "required")}
        if name not in role.defaults:
            return option | ({"required": True} if name.startswith(f"{role.name}_") else {})
        # Validation would evaluate a template here, even where the caller overrides it.
        return option if any(names_in(role.defaults[name])) else option | {"default": role.defaults[name]}

    def _check_calls(self, role: Role) -> None:
        """What Ansible's validation would find in each pass."""
        for called, given in role.calls:
            options = self.specs[called].get("options", {})
            required = {name for name, option in options.items() if option.get("required")} - _SHARED.keys()
            for name in sorted(required - given):
                self._complain(role, f"it calls {called} without {name}")
            for name in sorted(name for name in given - options.keys() if name.startswith(f"{called}_")):
                self._complain(role, f"it calls {called} with {name}, which that role does not read")

    def _complain(self, role: Role, problem: str) -> None:
        self.problems.append(f"roles/{role.name}: {problem}")

    def _readme(self, role: Role, spec: Spec) -> str:
        parts = [
            "<!-- Written by `make generate` from meta/argument_specs.yml. Do not edit. -->",
            f"# smalt.openstack.{role.name}",
            f"{spec['short_description']}.",
        ]
        if callers := [f"`{other.name}`" for other in self._roles.values() if role.name in dict(other.calls)]:
            parts.append(f"Internal: it may change in any release. Called by {', '.join(callers)}.")
        elif "smalt_needs" not in spec.get("options", {}):
            parts.append("A step of a pass: it runs between `smalt.openstack.begin` and `smalt.openstack.finish`.")
        rows = [
            (f"`{name}`", option["type"], _default(role, name, option), markdown(option["description"]))
            for name, option in spec.get("options", {}).items()
        ]
        if rows:
            parts.append(table(("Variable", "Type", "Default", "Description"), rows))
        if results := [f"`{name}`" for name in sorted(role.registers) if not name.startswith("__")]:
            parts.append(f"It registers {', '.join(results)}.")
        return "\n\n".join(parts) + "\n"


def _default(role: Role, name: str, option: Spec) -> str:
    if option.get("required"):
        return "**required**"
    if "default" in option:
        return f"`{json.dumps(option['default'])}`"
    sources = sorted(set(names_in(role.defaults.get(name))))
    return "from " + ", ".join(f"`{source}`" for source in sources) if sources else ""


def _yaml(notice: str, content: Spec) -> str:
    return f"---\n{notice}\n{yaml.dump(content, Dumper=_Dumper, sort_keys=False, width=130, allow_unicode=True)}"
