"""Which resources a watch event concerns: those whose last pass read the object, and saw an older state of it."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.engine.parts import Parts, digest_of
from ansible_collections.smalt.openstack.plugins.module_utils.engine.readings import is_later
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Read
from smalt.shim.work_queue import Key


@dataclass(frozen=True, slots=True)
class Sighting:
    """What is kept of a watch event. Never the object's body."""

    cluster: str
    resource: str
    namespace: str
    name: str
    version: str
    labels: dict[str, str]
    deleted: bool
    # By the parts that some pass has used of such objects.
    digests: dict[str, str] = field(default_factory=dict)


# The cluster, the resource, the namespace, and a name or a list's labels. A list of all namespaces has no namespace.
_Place = tuple[str, str, str, str | frozenset[tuple[str, str]]]


def _places_of(read: Read) -> set[_Place]:
    """Also each object that a list has found, since that may lose its labels."""
    kind = read["cluster"], read["resource"]
    found = (key.partition("/") for key in read["versions"])
    own: _Place = (*kind, read["namespace"], read["name"] or frozenset(read["labels"].items()))
    return {own, *((*kind, namespace, name) for namespace, _, name in found)}


def _is_news(read: Read, sighting: Sighting) -> bool:
    key = f"{sighting.namespace}/{sighting.name}"
    seen = read["versions"].get(key)
    if seen is None:
        return not sighting.deleted and read["labels"].items() <= sighting.labels.items()
    # A watch may lag behind what the pass has read.
    if not is_later(sighting.version, seen):
        return False
    used = read["digests"].get(key)
    return sighting.deleted or used is None or used != sighting.digests.get(repr(read["parts"]))


@dataclass
class _Meanwhile:
    """What a running pass will turn out to have read is not known yet, so all that happens is kept."""

    # The latest of each object.
    sightings: dict[_Place, Sighting] = field(default_factory=dict)
    listings: set[tuple[str, str]] = field(default_factory=set)


class Wakeups:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._readers: dict[_Place, dict[Key, list[Read]]] = defaultdict(dict)
        self._places: dict[Key, set[_Place]] = {}
        # By resource, the label keys that some list has gone by. Like the parts, they are few.
        self._selectors: dict[str, set[frozenset[str]]] = defaultdict(set)
        self._during_pass: dict[Key, _Meanwhile] = {}
        # By resource. The roles have only a few choices of parts, so none is ever dropped.
        self._parts: dict[str, dict[str, Parts]] = defaultdict(dict)

    def sighting_of(self, cluster: str, resource: str, seen: Manifest, deleted: bool) -> Sighting:
        with self._lock:
            choices = {repr([]): (), **self._parts.get(resource, {})}
        metadata = seen["metadata"]
        return Sighting(
            cluster=cluster,
            resource=resource,
            namespace=metadata.get("namespace", ""),
            name=metadata["name"],
            version=metadata["resourceVersion"],
            labels=metadata.get("labels") or {},
            deleted=deleted,
            digests={name: digest_of(seen, parts) for name, parts in choices.items()},
        )

    def pass_began(self, key: Key) -> None:
        with self._lock:
            self._during_pass[key] = _Meanwhile()

    def pass_ended(self, key: Key, reads: Iterable[Read]) -> bool:
        """Returns whether something that the pass read may have changed while it ran."""
        with self._lock:
            for place in self._places.pop(key, ()):
                del self._readers[place][key]
                if not self._readers[place]:
                    del self._readers[place]
            for read in reads:
                for place in _places_of(read):
                    self._readers[place].setdefault(key, []).append(read)
                    self._places.setdefault(key, set()).add(place)
                self._selectors[read["resource"]].add(frozenset(read["labels"]))
                self._parts[read["resource"]][repr(read["parts"])] = read["parts"]
            meanwhile = self._during_pass.pop(key)
            changed = any(key in self._concerned(sighting) for sighting in meanwhile.sightings.values())
            return changed or any(key in self._finders(*listing) for listing in meanwhile.listings)

    def woken_by(self, sighting: Sighting) -> set[Key]:
        with self._lock:
            place = sighting.cluster, sighting.resource, sighting.namespace, sighting.name
            for running in self._during_pass.values():
                # kopf keeps the order for each UID, so an object's end may be told after its successor's start.
                if not is_later(running.sightings.get(place, sighting).version, sighting.version):
                    running.sightings[place] = sighting
            return self._concerned(sighting) - self._during_pass.keys()

    def woken_by_listing(self, cluster: str, resource: str) -> set[Key]:
        """A listing does not show what was deleted before it, so it concerns every pass that found such an object."""
        with self._lock:
            for running in self._during_pass.values():
                running.listings.add((cluster, resource))
            return self._finders(cluster, resource) - self._during_pass.keys()

    def _finders(self, cluster: str, resource: str) -> set[Key]:
        return {
            key
            for place, readers in self._readers.items()
            if place[:2] == (cluster, resource)
            for key, reads in readers.items()
            if any(read["versions"] for read in reads)
        }

    def _concerned(self, sighting: Sighting) -> set[Key]:
        """It takes no longer in a large fleet, where each resource lists its own children."""
        kind, labels = (sighting.cluster, sighting.resource), sighting.labels
        matched = (keys for keys in self._selectors.get(sighting.resource, ()) if keys <= labels.keys())
        selectors = [frozenset((key, labels[key]) for key in keys) for keys in matched]
        places: set[_Place] = {(*kind, scope, one) for one in selectors for scope in (sighting.namespace, "")}
        places.add((*kind, sighting.namespace, sighting.name))
        return {
            key
            for place in places & self._readers.keys()
            for key, reads in self._readers[place].items()
            if any(_is_news(read, sighting) for read in reads)
        }
