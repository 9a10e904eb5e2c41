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
DELETION = "Deletion"
_FOLDER = Path(__file__).parents[3] / "playbooks"


class Listed(NamedTuple):
    name: str
    # Without the collection's name. Empty for a step that is one task.
    role: str
    condition: str
    # Whether a whole pass may leave it out, as it does the deletion.
    is_optional: bool
    # Its own tag, which also names its hooks. Empty if it has none.
    point: str


@cache
def steps_of(kind: str) -> tuple[Listed, ...]:
    if kind not in PLAYBOOKS:
        return ()
    [play] = yaml.load((_FOLDER / f"{playbook_of(kind)}.yml").read_bytes(), YAML_LOADER)
    found: dict[str, Listed] = {}
    for step in _listed(play["tasks"]):
        found.setdefault(step.name, step)
    return tuple(found.values())


def step_of(kind: str, roles: Sequence[str]) -> Listed | None:
    """The step that one of these roles is."""
    names = set(map(short_name, roles))
    return next((step for step in steps_of(kind) if step.role and step.role in names), None)


def point_of(kind: str, step: str) -> str:
    return next((listed.point for listed in steps_of(kind) if listed.name == step), "")


def playbook_of(kind: str) -> str:
    return short_name(PLAYBOOKS[kind])


def conditions_behind_ready(kind: str) -> list[str]:
    return list(dict.fromkeys(step.condition for step in steps_of(kind) if step.condition not in ("", READY)))


def short_name(name: str) -> str:
    return name.removeprefix("smalt.openstack.")


def _listed(tasks: list[Manifest]) -> Iterator[Listed]:
    for task in tasks:
        yield from _listed(task.get("block", []))
        entry = task.get("vars", {})
        if "smalt_step" in entry:
            role, condition = short_name(entry.get("smalt_role", "")), entry.get("smalt_condition", "")
            point = next((tag for tag in task.get("tags", ()) if tag != "always"), "")
            yield Listed(entry["smalt_step"], role, condition, "when" in task, point)
