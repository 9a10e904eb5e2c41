"""Each kind's steps. The stock playbook is the one list of them, so a pass in any other playbook reads it there."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from ..api.resources import Manifest
from ..kube.conditions import READY
from ..manifests import YAML_LOADER

PLAYBOOKS = {
    "Neutron": "smalt.openstack.neutron",
    "NeutronMetadataAgent": "smalt.openstack.neutron_metadata_agent",
    "ControlPlane": "smalt.openstack.controlplane",
    "KeystoneService": "smalt.openstack.keystone_service",
    "CredentialRotation": "smalt.openstack.credential_rotation",
}
_FOLDER = Path(__file__).parents[3] / "playbooks"


class Listed(NamedTuple):
    name: str
    # Without the collection's name. Empty for a step that is one task.
    role: str
    condition: str
    # Whether a whole pass may leave it out, as it does the deletion.
    is_optional: bool


@cache
def steps_of(kind: str) -> tuple[Listed, ...]:
    if kind not in PLAYBOOKS:
        return ()
    [play] = yaml.load((_FOLDER / f"{short_name(PLAYBOOKS[kind])}.yml").read_bytes(), YAML_LOADER)
    found: dict[str, Listed] = {}
    for step in _listed(play["tasks"]):
        found.setdefault(step.name, step)
    return tuple(found.values())


def step_of(kind: str, roles: Sequence[str]) -> Listed | None:
    """The step that one of these roles is."""
    names = set(map(short_name, roles))
    return next((step for step in steps_of(kind) if step.role and step.role in names), None)


def conditions_behind_ready(kind: str) -> list[str]:
    return list(dict.fromkeys(step.condition for step in steps_of(kind) if step.condition not in ("", READY)))


def short_name(name: str) -> str:
    return name.removeprefix("smalt.openstack.")


def _listed(tasks: list[Manifest]) -> Iterator[Listed]:
    for task in tasks:
        yield from _listed(task.get("block", []))
        if name := task.get("vars", {}).get("smalt_step"):
            role = task.get("ansible.builtin.import_role") or task.get("ansible.builtin.include_role") or {"name": ""}
            yield Listed(name, short_name(role["name"]), task["vars"].get("smalt_condition", ""), "when" in task)
