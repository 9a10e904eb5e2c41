"""A plane's upgrade as `plan`, `apply` and `status` show it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ..api.controlplane.paths import value_at
from ..api.controlplane.releases import asked_of
from ..api.resources import Manifest
from ..api.services import SERVICES, UPGRADE_ORDER
from .connection import Ref
from .differences import Difference
from .family import PLANE, is_owner

_DOING = {
    "Pending": "keeps {release} until its turn for {target}",
    "Held": "is held on {release}",
    "Upgrading": "is moving to {target}",
    "Failed": "does not reach {target}",
    "Upgraded": "is verified on {target}",
    "RollingBack": "is going back to {target}",
}


@dataclass(frozen=True)
class Stage:
    """What becomes of one service."""

    # Of the ControlPlane.
    namespace: str
    name: str
    service: str
    # As in status.services[].upgrade.
    state: str
    # The release that it has, if any, and the plane's.
    release: str
    target: str

    @property
    def plane(self) -> Ref:
        return Ref(PLANE, self.namespace, self.name)

    @property
    def word(self) -> str:
        """The state as a line of progress begins."""
        return "reverting" if self.state == "RollingBack" else self.state.lower()

    @property
    def text(self) -> str:
        return f"{self.service} " + _DOING[self.state].format(release=self.release or "its release", target=self.target)


def stages_of(plane: Manifest) -> list[Stage]:
    """By its status, in order. Empty unless an upgrade is under way."""
    entries = {entry["name"]: entry for entry in value_at(plane, "status.services") or ()}
    target = value_at(plane, "status.targetRelease") or ""
    return [
        Stage(*Ref.of(plane)[1:], name, entries[name]["upgrade"], entries[name].get("release", ""), target)
        for name in UPGRADE_ORDER
        if entries.get(name, {}).get("upgrade") in _DOING
    ]


def planned_stages(planes: Iterable[Manifest], differences: list[Difference]) -> Iterator[Stage]:
    """Of planes as a simulation has left them: the services that would move, and those that would be left."""
    for plane in planes:
        stages = {stage.service: stage for stage in stages_of(plane) if stage.state != "Upgraded"}
        for one in differences:
            name = one.ref.kind.lower()
            if name in SERVICES and one.after and is_owner(plane, one.after):
                old, new = asked_of(name, one.before), asked_of(name, one.after)
                if old and new and old != new:
                    state = "Upgrading" if old < new else "RollingBack"
                    stages[name] = Stage(*Ref.of(plane)[1:], name, state, str(old), str(new))
        yield from (stages[name] for name in UPGRADE_ORDER if name in stages)


class Commentary:
    """Tells each change of a service's state once."""

    def __init__(self) -> None:
        self._told: dict[Ref, dict[str, Stage]] = {}

    def news(self, cr: Manifest) -> list[tuple[str, str]]:
        """The word and the text of each."""
        before, now = self._told.get(Ref.of(cr), {}), {stage.service: stage for stage in stages_of(cr)}
        self._told[Ref.of(cr)] = now
        if before and not now:
            # The status forgets the states with the pass that verifies the last service.
            releases = {entry["name"]: entry.get("release") for entry in value_at(cr, "status.services") or ()}
            now = {
                name: replace(stage, state="Upgraded", release=stage.target)
                for name, stage in before.items()
                if releases.get(name) == stage.target and stage.state != "RollingBack"
            }
        changed = [stage for name, stage in now.items() if name not in before or before[name].state != stage.state]
        return [(stage.word, stage.text) for stage in changed]
