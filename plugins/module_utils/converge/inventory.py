"""What the clusters hold around Smalt's resources, read once and then looked up."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from ..api.resources import RESOURCES, Manifest, Resource, resource
from ..engine.beginning import Gone
from ..engine.overlay import has_labels
from ..engine.record import MANAGEMENT_CLUSTER, cluster_title
from ..engine.steps import PLAYBOOKS
from ..kube.client import Client
from ..kube.errors import NotServed, StepError, Wait
from ..kube.redaction import public
from ..kube.refusals import time_of_event
from .connection import Connection, Ref
from .family import is_owner, namespaces_of

POD = resource("Pod")
EVENT = resource("Event")
_NEVER_CHILDREN = (
    "ClusterIssuer",
    "CustomResourceDefinition",
    "EndpointSlice",
    "Event",
    "Lease",
    "Pod",
    "PriorityClass",
    "ReplicaSet",
)
CHILD_KINDS = tuple(kind for kind in RESOURCES if kind.kind not in _NEVER_CHILDREN)
_PARALLEL_READS = 8


class Found(NamedTuple):
    """An object, without a Secret's values, and the cluster that holds it."""

    cluster: str
    manifest: Manifest

    @property
    def ref(self) -> Ref:
        return Ref.of(self.manifest)

    @property
    def key(self) -> tuple[str, str, Ref]:
        return self.cluster, self.manifest["apiVersion"], self.ref

    @property
    def is_reconciled(self) -> bool:
        """Whether one of Smalt's playbooks is responsible for it."""
        return self.manifest["kind"] in PLAYBOOKS


class Inventory:
    """What cannot be read counts as absent, and is named in `gaps`."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._clients: dict[str, Client | None] = {MANAGEMENT_CLUSTER: connection.client}
        self._listings: dict[tuple[str, Resource, str], list[Found]] = {}
        self._unreadable: dict[str, set[str]] = {}
        self._gaps: list[str] = []

    @property
    def gaps(self) -> list[str]:
        return self._gaps + [
            f"could not list {', '.join(sorted(kinds))} on {cluster_title(cluster)}"
            for cluster, kinds in self._unreadable.items()
        ]

    def note_gap(self, gap: str) -> None:
        if gap not in self._gaps:
            self._gaps.append(gap)

    def stored(self, kinds: Iterable[str], namespace: str) -> list[Manifest]:
        """On the management cluster."""
        return [one.manifest for kind in kinds for one in self._read(MANAGEMENT_CLUSTER, resource(kind), namespace)]

    def client_for(self, cluster: str, reader: Ref) -> Client | None:
        if cluster not in self._clients:
            self._clients[cluster] = self._connect(cluster, reader)
        return self._clients[cluster]

    def resources(self, target: Ref | None, all_namespaces: bool) -> list[Found]:
        """The named resource, or else all of Smalt's in the namespace that no other of them owns."""
        namespace = "" if all_namespaces else self.connection.namespace
        found = [
            Found(MANAGEMENT_CLUSTER, public(cr))
            for kind in ([target.kind] if target else PLAYBOOKS)
            for cr in self.connection.list(resource(kind), namespace)
            if target is None or cr["metadata"]["name"] == target.name
        ]
        if target and not found:
            raise Gone(f"{target._replace(namespace=namespace)} does not exist")
        return [one for one in found if not any(is_owner(other.manifest, one.manifest) for other in found)]

    def around(self, parent: Found, kinds: Iterable[Resource]) -> list[Found]:
        """Every object of these kinds in the places where `parent` may have children."""
        places = [
            (cluster, kind, namespace)
            for kind in kinds
            for cluster in self._clusters_of(parent)
            for namespace in (namespaces_of(parent.manifest) if kind.namespaced else [""])
        ]
        if unread := [place for place in places if place not in self._listings]:
            with ThreadPoolExecutor(_PARALLEL_READS) as pool:
                self._listings |= dict(zip(unread, pool.map(lambda place: self._read(*place), unread), strict=True))
        return [found for place in places for found in self._listings[place]]

    def owned(self, parent: Found, kinds: Iterable[Resource] = CHILD_KINDS) -> list[Found]:
        if not parent.ref.namespace:
            return []
        return [found for found in self.around(parent, kinds) if is_owner(parent.manifest, found.manifest)]

    def descendants(self, parent: Found) -> list[Found]:
        found: dict[tuple[str, str, Ref], Found] = {}
        queue = [parent]
        for owner in queue:
            new = {child.key: child for child in self.owned(owner) if child.key not in found}
            found |= new
            queue += new.values()
        return list(found.values())

    def pods(self, workload: Found) -> list[Found]:
        if workload.ref.kind not in ("DaemonSet", "Deployment", "Job", "StatefulSet"):
            return []
        labels = workload.manifest["spec"]["selector"].get("matchLabels")
        return [pod for pod in self.around(workload, [POD]) if labels and has_labels(pod.manifest, labels)]

    def events(self, subject: Found) -> list[Manifest]:
        """Oldest first."""
        # Those about an object without a namespace are in the default one.
        placed = {**subject.manifest, "metadata": {"namespace": "default", **subject.manifest["metadata"]}}
        events = (found.manifest for found in self.around(Found(subject.cluster, placed), [EVENT]))
        uid = subject.manifest["metadata"]["uid"]
        return sorted((event for event in events if event["involvedObject"].get("uid") == uid), key=time_of_event)

    def _clusters_of(self, parent: Found) -> Sequence[str]:
        spec = parent.manifest.get("spec") or {}
        services = spec.get("services", {}).values() if parent.is_reconciled else ()
        names = (block.get("targetClusterRef", {}).get("name") for block in (spec, *services))
        clusters = list(dict.fromkeys((parent.cluster, *filter(None, names))))
        return [cluster for cluster in clusters if self.client_for(cluster, parent.ref)]

    def _connect(self, cluster: str, reader: Ref) -> Client | None:
        try:
            client = self.connection.client_of(cluster, reader)
            client.served("v1")
        except (StepError, Wait) as error:
            self.note_gap(f"could not look at {cluster_title(cluster)}: {error}")
            return None
        return client

    def _read(self, cluster: str, kind: Resource, namespace: str) -> list[Found]:
        client = self._clients[cluster]
        try:
            return [Found(cluster, public(found)) for found in client.list(kind, namespace)] if client else []
        except NotServed:
            return []
        except StepError:
            self._unreadable.setdefault(cluster, set()).add(kind.kind)
            return []
