"""Check-mode passes in turn, each on the overlay that the last one left, until nothing more would happen."""

from collections import Counter
from collections.abc import Sequence

from ..api.resources import Manifest, Resource, resource
from ..engine import overlay
from ..engine.beginning import is_suspended
from ..engine.journal import Entry, Journal
from ..engine.products import product_of
from ..engine.record import MANAGEMENT_CLUSTER, Read, Record
from ..engine.steps import PLAYBOOKS
from ..kube.clock import Clock
from ..kube.errors import ApiError
from ..kube.local_apply import applied_locally
from .connection import Connection, Ref
from .family import PLANE, PROJECTED, is_owner, partners_of, projected_by
from .inputs import Wanted
from .passes import Passes
from .submitting import CRD, absent_crds, action_between, is_premature, submit

_MOST_PASSES = 30
_SECRET = resource("Secret")
_CLOCK = Clock()


def key_of(kind: Resource, namespace: str, name: str) -> str:
    return overlay.object_key(MANAGEMENT_CLUSTER, kind, namespace, name)


def key_of_ref(ref: Ref) -> str:
    return key_of(resource(ref.kind), ref.namespace, ref.name)


class Simulation:
    def __init__(self, connection: Connection, passes: Passes, journal: Journal) -> None:
        self._connection = connection
        self._passes = passes
        self.journal = journal
        # The last pass of each resource.
        self.records: dict[Ref, Record] = {}
        self.warnings: list[str] = []
        # What the files themselves would store, by key.
        self.from_files: dict[str, Manifest] = {}
        self._refs: list[Ref] = []
        # The overlay as the last pass of each resource found it.
        self._seen: dict[Ref, dict[str, Manifest | None]] = {}

    def apply(self, objects: Sequence[Wanted]) -> None:
        for crd in absent_crds(self._connection):
            self.journal.append(Entry(key_of(CRD, "", crd["metadata"]["name"]), crd, is_write=True))
        for wanted in objects:
            before, after = self._preview(wanted)
            if action_between(before, after) != "unchanged":
                self._store(wanted, before, after)
        self._run([wanted.ref for wanted in objects if wanted.is_reconciled])

    def delete(self, stored: Sequence[tuple[Resource, Manifest]]) -> None:
        for kind, live in stored:
            self.journal.append(Entry(key_of(kind, *Ref.of(live)[1:]), None, is_write=True, before=live))
        self._run([])

    def planes(self) -> list[Manifest]:
        """As the passes would leave them."""
        found = (self._read(resource(PLANE), ref.namespace, ref.name) for ref in self.records if ref.kind == PLANE)
        return [plane for plane in found if plane]

    def _preview(self, wanted: Wanted) -> tuple[Manifest | None, Manifest]:
        try:
            return submit(self._connection, wanted, dry_run=True)
        except ApiError as error:
            read_only = error.code == 403 and "cannot" in error.cause and not str(error).startswith("reading")
            if not (read_only or is_premature(error, wanted)):
                raise
            if read_only:
                self.warnings.append("This user may not write, so the changes are worked out without the API server.")
        live = self._connection.get(wanted.resource, wanted.ref.name, wanted.ref.namespace)
        if live and wanted.is_smalts:
            return live, overlay.simulate(live, overlay.replaced(live, wanted.manifest), _CLOCK)
        return live, overlay.simulate(live, applied_locally(live, wanted.manifest, overlay.FILE_MANAGER), _CLOCK)

    def _store(self, wanted: Wanted, before: Manifest | None, after: Manifest) -> None:
        _, namespace, name = wanted.ref
        key = key_of(wanted.resource, namespace, name)
        self.from_files[key] = after
        planned = after if wanted.is_smalts else overlay.as_planned(after)
        self.journal.append(Entry(key, planned, is_write=True, before=before))
        if product := product_of(planned, lambda secret: self._read(_SECRET, namespace, secret), (), _CLOCK):
            self.journal.append(Entry(key_of(_SECRET, namespace, product["metadata"]["name"]), product))

    def _read(self, kind: Resource, namespace: str, name: str) -> Manifest | None:
        key, planned = key_of(kind, namespace, name), self.journal.planned
        return planned[key] if key in planned else self._connection.get(kind, name, namespace)

    def _run(self, refs: Sequence[Ref]) -> None:
        self._refs = list(refs)
        rounds: Counter[Ref] = Counter()
        while due := [ref for ref in self._family() if self._is_due(ref) and rounds[ref] < _MOST_PASSES]:
            rounds.update(due)
            for ref in due:
                self._begin_deletions()
                self._seen[ref] = dict(self.journal.planned)
                memo = self.records[ref].memo if ref in self.records else ""
                self.records[ref] = record = self._passes.run(ref, memo, self.journal.path)
                self.warnings += record.warnings
        self.warnings += (
            f"{ref} was still changing after {_MOST_PASSES} simulated passes."
            for ref in self._refs
            if self._is_due(ref)
        )

    def _family(self) -> list[Ref]:
        self._begin_deletions()
        for ref in self._refs:
            if (cr := self._read(resource(ref.kind), ref.namespace, ref.name)) and not is_suspended(cr):
                planned = (one for one in self.journal.planned.values() if one and one["kind"] in PROJECTED)
                children = [*projected_by(self._connection, cr), *(one for one in planned if is_owner(cr, one))]
                family = [*map(Ref.of, children), *partners_of(self._connection, cr)]
                self._refs += (new for new in dict.fromkeys(family) if new not in self._refs)
        return self._refs

    def _begin_deletions(self) -> None:
        """A deleted resource with finalizers stays until its own passes release it."""
        for entry in list({entry.key: entry for entry in self.journal.entries}.values()):
            live = entry.before
            if live and entry.planned is None and live["kind"] in PLAYBOOKS and live["metadata"].get("finalizers"):
                metadata = {"deletionTimestamp": _CLOCK.timestamp(), **live["metadata"]}
                self.journal.append(Entry(entry.key, {**live, "metadata": metadata}))
                if Ref.of(live) not in self._refs:
                    self._refs.append(Ref.of(live))

    def _is_due(self, ref: Ref) -> bool:
        own = key_of_ref(ref)
        if self.journal.planned.get(own, True) is None:
            return False
        if ref not in self.records:
            return self._read(resource(ref.kind), ref.namespace, ref.name) is not None
        record = self.records[ref]
        news = {key for key, planned in self.journal.planned.items() if self._seen[ref].get(key, ...) != planned}
        # As for a real run, a pass that is done and wrote nothing but its status is the last.
        if own in news and (record.outcome != "done" or record.changes or record.events):
            return True
        return any(_covers(read, key) for key in news - {own} for read in record.reads)


def _covers(read: Read, key: str) -> bool:
    cluster, kind, namespace, name = key.split("|", 3)
    same_kind = (read["cluster"], read["resource"]) == (cluster, kind)
    return same_kind and read["namespace"] in ("", namespace) and read["name"] in ("", name)
