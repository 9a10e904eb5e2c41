"""What applying files or deleting resources would do. The fields are those of `smalt plan -o json`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ..api.controlplane.releases import HELD
from ..api.resources import Manifest, Resource
from ..engine.journal import Journal, new_journal
from ..engine.record import Record
from ..engine.surveying import SurveyingClient
from ..kube.errors import StepError
from .blemishes import blemishes_for
from .connection import Connection
from .consequences import Consequence, consequences_of
from .differences import Difference, differences_of
from .family import PLANE, namespaces_of
from .inputs import Wanted
from .inventory import CHILD_KINDS, Inventory
from .notices import notices_in
from .passes import Passes
from .simulation import Simulation
from .submitting import require_namespaces
from .upgrades import Stage, planned_stages

_STATES = {"done": "ready", "invalid": "failed", "failed": "failed", "gone": "gone", "suspended": "suspended"}
# ConfigMaps are large, and few are read.
_KINDS_READ_AHEAD = tuple(kind for kind in CHILD_KINDS if kind.namespaced and kind.kind != "ConfigMap")


@dataclass(frozen=True)
class PlannedChange:
    # create, update, replace, delete or temporary
    action: str
    cluster: str
    apiVersion: str  # noqa: N815 (as in the manifest)
    kind: str
    namespace: str
    name: str
    name_unknown: bool
    cascade: bool
    # The ConfigMap that `before` shows, for a new one that takes its place.
    succeeds: str
    before: str = field(repr=False)
    after: str = field(repr=False)


@dataclass(frozen=True)
class Outlook:
    """Where a resource would end up: ready, suspended, gone, waiting or failed."""

    kind: str
    namespace: str
    name: str
    state: str
    message: str
    notices: list[str]


@dataclass(frozen=True)
class Plan:
    changed: bool
    # False if a resource would wait or fail, so that what follows is not shown.
    complete: bool
    changes: list[PlannedChange]
    consequences: list[Consequence]
    # Of upgrades, in order.
    stages: list[Stage]
    resources: list[Outlook]
    warnings: list[str]

    @property
    def failures(self) -> list[Outlook]:
        return [outlook for outlook in self.resources if outlook.state == "failed"]

    @property
    def error(self) -> str:
        return "\n".join(f"{one.kind} {one.namespace}/{one.name} would fail: {one.message}" for one in self.failures)

    def raise_for_failures(self) -> None:
        if self.error:
            raise StepError(self.error)


def plan_apply(connection: Connection, passes: Passes, objects: Sequence[Wanted]) -> Plan:
    """The objects must have been judged."""
    require_namespaces(connection, objects)
    return _plan(connection, passes, lambda simulation: simulation.apply(objects), objects)


def plan_delete(connection: Connection, passes: Passes, stored: Sequence[tuple[Resource, Manifest]]) -> Plan:
    return _plan(connection, passes, lambda simulation: simulation.delete(stored))


def _plan(
    connection: Connection, passes: Passes, act: Callable[[Simulation], None], objects: Sequence[Wanted] = ()
) -> Plan:
    with new_journal() as journal:
        connection = connection.for_plan(journal)
        _read_ahead(connection, journal, [one.manifest for one in objects if one.ref.kind == PLANE])
        inventory = Inventory(connection)
        simulation = Simulation(connection, passes, journal)
        act(simulation)
        differences = differences_of(simulation, inventory)
        planes = simulation.planes()
        consequences = consequences_of(differences, inventory)
        blemishes = blemishes_for(inventory, objects)
    outlooks = [_outlook(record, blemishes.pop(ref, [])) for ref, record in simulation.records.items()]
    unplanned = (f"{ref}: {one}" for ref, named in blemishes.items() for one in named)
    return Plan(
        changed=bool(differences),
        complete=all(outlook.state in ("ready", "suspended", "gone") for outlook in outlooks),
        changes=list(map(_change, differences)),
        consequences=consequences,
        stages=list(planned_stages(planes, differences)),
        resources=outlooks,
        warnings=list(dict.fromkeys([*simulation.warnings, *unplanned, *inventory.gaps])),
    )


def _read_ahead(connection: Connection, journal: Journal, planes: Sequence[Manifest]) -> None:
    """A plane's passes ask for hundreds of objects. For any other resource, listing every kind would cost more."""
    if planes and journal.keeps_answers and isinstance(connection.client, SurveyingClient):
        namespaces = list(dict.fromkeys(name for plane in planes for name in namespaces_of(plane)))
        prefixes = tuple(f"{plane['metadata']['name']}-" for plane in planes)
        connection.client.read_ahead(_KINDS_READ_AHEAD, namespaces, prefixes)


def _outlook(record: Record, blemishes: list[str]) -> Outlook:
    # A hold is what its author asked for.
    is_stuck = record.cause and record.is_stalled and record.cause.reason != HELD
    state = "failed" if is_stuck else _STATES.get(record.outcome, "waiting")
    message, notices = ("", []) if state == "gone" else (record.msg, [*notices_in(record.conditions), *blemishes])
    return Outlook(record.kind, record.namespace, record.name, state, message, notices)


def _change(one: Difference) -> PlannedChange:
    succeeds = one.predecessor["metadata"]["name"] if one.predecessor else ""
    identity = (one.cluster, one.manifest["apiVersion"], *one.ref)
    return PlannedChange(one.action, *identity, one.name_is_unknown, one.cascade, succeeds, *one.texts())
