"""Whether something that a pass read has changed since."""

from collections.abc import Iterable

from ..api.resources import RESOURCES, Manifest, resource
from ..engine.overlay import has_labels
from ..engine.parts import digest_of
from ..engine.readings import key_in_read
from ..engine.record import Read
from ..kube.client import Client
from ..kube.errors import NotServed, StepError, Wait
from .connection import Connection, Ref

_BY_QUALIFIED_NAME = {known.qualified_name: known for known in RESOURCES}
_CRDS = resource("CustomResourceDefinition").qualified_name


class Look:
    """One look at the clusters. Each kind is listed once for a namespace, without the objects' bodies."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._clients: dict[str, Client] = {}
        self._listings: dict[tuple[str, str, str], list[Manifest] | None] = {}
        self._objects: dict[tuple[str, str, str], Manifest | None] = {}

    def has_news(self, reader: Ref, reads: Iterable[Read]) -> bool:
        # What a pass waits for is among the last things that it read.
        return any(self._differs(reader, read) for read in reversed(list(reads)))

    def _differs(self, reader: Ref, read: Read) -> bool:
        place = read["cluster"], read["resource"], read["namespace"]
        if place not in self._listings:
            self._listings[place] = self._list(reader, *place)
        listing = self._listings[place]
        if listing is None:
            return False
        if read["resource"] == _CRDS and not read["versions"]:
            # A pass also misses a CRD that is there in another version.
            return any(item["metadata"]["name"] == read["name"] for item in listing) and self._is_served(read)
        found = {
            key_in_read(item): item["metadata"]["resourceVersion"]
            for item in listing
            if read["name"] in ("", item["metadata"]["name"]) and has_labels(item, read["labels"])
        }
        if found.keys() != read["versions"].keys():
            return True
        return any(self._differs_in_parts(read, key, now) for key, now in found.items() - read["versions"].items())

    def _differs_in_parts(self, read: Read, key: str, version: str) -> bool:
        """One request may spare a pass. The read then takes the version, so that it is not made again."""
        if key not in read["digests"]:
            return True
        place, (namespace, _, name) = (read["cluster"], read["resource"], key), key.partition("/")
        try:
            if place not in self._objects:
                kind = _BY_QUALIFIED_NAME[read["resource"]]
                self._objects[place] = self._clients[read["cluster"]].get(kind, name, namespace)
        except StepError:
            return True
        live = self._objects[place]
        if live is None or digest_of(live, read["parts"]) != read["digests"][key]:
            return True
        read["versions"][key] = version
        return False

    def _is_served(self, read: Read) -> bool:
        kind = _BY_QUALIFIED_NAME.get(read["name"])
        try:
            return kind is None or kind.plural in self._clients[read["cluster"]].plurals(kind.api_version)
        except StepError:
            return False

    def _list(self, reader: Ref, cluster: str, kind: str, namespace: str) -> list[Manifest] | None:
        """None where it cannot be told, which leaves the read to the pass's timer."""
        if kind not in _BY_QUALIFIED_NAME:
            return None
        try:
            if cluster not in self._clients:
                self._clients[cluster] = self._connection.client_of(cluster, reader)
            return self._clients[cluster].list_metadata(_BY_QUALIFIED_NAME[kind], namespace)
        except NotServed:
            return []
        except (StepError, Wait):
            return None
