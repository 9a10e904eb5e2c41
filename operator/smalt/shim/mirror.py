"""What the operator knows of the management cluster, from its watches and from its passes.

It has the version and the labels of each watched object, and the body only of kinds that a pass has read in that
namespace. It never has a Secret's.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, Resource
from ansible_collections.smalt.openstack.plugins.module_utils.engine.mirroring import (
    Answer,
    Place,
    Question,
    packed,
    place_of,
)
from ansible_collections.smalt.openstack.plugins.module_utils.engine.readings import is_later

# A watch that has not shown for this long what a pass has seen is stalled or overloaded.
_LAG_SECONDS = 2
# Longer than a pass takes to tell of an answer.
_REMEMBERED_SECONDS = 60


@dataclass(slots=True)
class _Known:
    version: str
    labels: dict[str, str]
    # Empty once it is being deleted.
    uid: str
    body: bytes = b""
    # A pass has deleted it or missed it, and the watch has not caught up.
    is_in_doubt: bool = False


@dataclass
class _Collection:
    """One kind, since its last listing."""

    # The one namespace that is watched, if not all are.
    scope: str
    # By namespace and name.
    objects: dict[str, dict[str, _Known]] = field(default_factory=lambda: defaultdict(dict))
    listed_at: str = ""
    is_watching: Callable[[], bool] = lambda: False
    # The last version of each object that has gone lately, and when that was.
    gone: dict[Place, tuple[str, float]] = field(default_factory=dict)
    # The latest version that the listing or the watch has shown.
    reached: str = ""
    # A version that a pass has seen before the watch, and when.
    owed: tuple[str, float] | None = None


class Mirror:
    """Kinds go by the path of their collection. Safe to call from several threads."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._collections: dict[str, _Collection] = {}
        self._wanted: set[tuple[str, str]] = set()

    def saw_page(self, kind: Resource, scope: str, page: Manifest, is_first: bool) -> None:
        with self._lock:
            if is_first:
                version = page["metadata"]["resourceVersion"]
                self._collections[kind.path()] = _Collection(scope, listed_at=version, reached=version)
            objects = self._collections[kind.path()].objects
            for metadata in (item["metadata"] for item in page["items"] or ()):
                objects[metadata.get("namespace", "")][metadata["name"]] = _known(metadata)

    def saw_watch(self, kind: Resource, is_open: Callable[[], bool]) -> None:
        """A watch follows a whole listing."""
        with self._lock:
            if collection := self._collections.get(kind.path()):
                collection.is_watching = is_open

    def saw_event(self, kind: Resource, seen: Manifest, deleted: bool, is_whole: bool) -> None:
        with self._lock:
            if not (collection := self._collections.get(kind.path())):
                return
            version = seen["metadata"]["resourceVersion"]
            if is_later(version, collection.reached):
                collection.reached = version
            if collection.owed and not is_later(collection.owed[0], version):
                collection.owed = None
            if deleted:
                self._drop(collection, place_of(seen["metadata"]), version)
            else:
                self._keep(kind.path(), collection, seen, is_whole)

    def learn(self, path: str, question: Question, found: Iterable[Manifest]) -> None:
        """What the API server has answered a pass. An object without a kind is only its metadata."""
        with self._lock:
            if not (collection := self._covering(path, question)):
                return
            for _, known in _matching(collection, question):
                known.is_in_doubt = True
            for seen in found:
                version = seen["metadata"]["resourceVersion"]
                self._wanted.add((path, place_of(seen["metadata"])[0]))
                if kept := self._keep(path, collection, seen, is_whole="kind" in seen):
                    kept.is_in_doubt = False
                if not collection.owed and is_later(version, collection.reached):
                    collection.owed = version, self._clock()

    def answer(self, path: str, question: Question) -> Answer | None:
        """None where the API server must say."""
        with self._lock:
            collection = self._covering(path, question)
            if not (collection and collection.is_watching()):
                return None
            self._wanted.add((path, question.namespace))
            is_behind = collection.owed and self._clock() - collection.owed[1] > _LAG_SECONDS
            found = sorted(_matching(collection, question), key=lambda pair: "/".join(pair[0]))
            if is_behind or any(known.is_in_doubt for _, known in found):
                return None
            return [(place, known.version, known.body) for place, known in found]

    def _covering(self, path: str, question: Question) -> _Collection | None:
        collection = self._collections.get(path)
        return collection if collection and collection.scope in ("", question.namespace) else None

    def _keep(self, path: str, collection: _Collection, seen: Manifest, is_whole: bool) -> _Known | None:
        """Returns None if something later is known."""
        metadata = seen["metadata"]
        (namespace, name), version = place_of(metadata), metadata["resourceVersion"]
        known = collection.objects.get(namespace, {}).get(name)
        if known is None or known.version != version:
            since = known.version if known else collection.gone.get((namespace, name), (collection.listed_at,))[0]
            if not is_later(version, since):
                return None
            earlier, known = known, _known(metadata)
            known.is_in_doubt = earlier is not None and earlier.is_in_doubt and earlier.uid == known.uid
            collection.objects[namespace][name] = known
        if is_whole and not known.body and (path, namespace) in self._wanted:
            known.body = packed(seen)
        return known

    def _drop(self, collection: _Collection, place: Place, version: str) -> None:
        namespace, name = place
        known = collection.objects.get(namespace, {}).get(name)
        # kopf keeps the order for each UID, so an object's end may be told after its successor's start.
        if is_later(known.version if known else collection.listed_at, version):
            return
        collection.objects[namespace].pop(name, None)
        if not collection.objects[namespace]:
            del collection.objects[namespace]
        now, gone = self._clock(), collection.gone
        gone.pop(place, None)
        while gone and now - gone[oldest := next(iter(gone))][1] > _REMEMBERED_SECONDS:
            del gone[oldest]
        gone[place] = version, now


def _known(metadata: Manifest) -> _Known:
    uid = "" if "deletionTimestamp" in metadata else metadata["uid"]
    return _Known(metadata["resourceVersion"], metadata.get("labels") or {}, uid)


def _matching(collection: _Collection, question: Question) -> Iterator[tuple[Place, _Known]]:
    labels = dict(question.labels).items()
    for namespace in [question.namespace] if question.namespace else list(collection.objects):
        named = collection.objects.get(namespace, {})
        for name in named.keys() & {question.name} if question.name else named:
            if labels <= named[name].labels.items():
                yield (namespace, name), named[name]
