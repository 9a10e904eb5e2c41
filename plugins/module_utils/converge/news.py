"""Whether something that a pass read has changed since."""

from collections.abc import Iterable

from ..api.resources import RESOURCES, Manifest
from ..engine.overlay import has_labels
from ..engine.record import Read
from ..kube.client import Client
from ..kube.errors import NotServed, StepError, Wait
from .connection import Connection, Ref

_BY_QUALIFIED_NAME = {known.qualified_name: known for known in RESOURCES}


class Look:
    """One look at the clusters. Each kind is listed once for a namespace, without the objects' bodies."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._clients: dict[str, Client] = {}
        self._listings: dict[tuple[str, str, str], list[Manifest] | None] = {}

    def has_news(self, reader: Ref, reads: Iterable[Read]) -> bool:
        # What a pass waits for is among the last things that it read.
        return any(self._differs(reader, read) for read in reversed(list(reads)))

    def _differs(self, reader: Ref, read: Read) -> bool:
        place = read["cluster"], read["resource"], read["namespace"]
        if place not in self._listings:
            self._listings[place] = self._list(reader, *place)
        listing = self._listings[place]
        return listing is not None and read["versions"] != {
            f"{item['metadata'].get('namespace', '')}/{item['metadata']['name']}": item["metadata"]["resourceVersion"]
            for item in listing
            if read["name"] in ("", item["metadata"]["name"]) and has_labels(item, read["labels"])
        }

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
