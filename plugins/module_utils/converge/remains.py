"""What still runs after a resource has gone: the garbage collector begins only then."""

from collections.abc import Iterable

from ..api.resources import Manifest, resource, resource_of
from ..api.services import SERVICE_KINDS
from ..engine.ownership import controller_of
from ..engine.record import MANAGEMENT_CLUSTER
from ..engine.rollouts import WORKLOADS
from .connection import Connection, Ref
from .inventory import Found, Inventory

_RUNNING = tuple(map(resource, (*SERVICE_KINDS, *WORKLOADS, "Job")))


class Remains:
    """The services, workloads and pods under some resources, noted before those are deleted."""

    def __init__(self, connection: Connection, roots: Iterable[Manifest]) -> None:
        self._inventory = inventory = Inventory(connection)
        # Each with the UID of its parent, which comes before it.
        self._noted: list[tuple[Found, str]] = []
        parents = [Found(MANAGEMENT_CLUSTER, root) for root in roots]
        for parent in parents:
            is_workload = parent.ref.kind in (*WORKLOADS, "Job")
            children = inventory.pods(parent) if is_workload else inventory.owned(parent, _RUNNING)
            self._noted += ((child, parent.manifest["metadata"]["uid"]) for child in children)
            parents += () if is_workload else children

    def leaving(self) -> dict[Ref, str]:
        """Those that are on their way out, and what holds each. For after the resources have gone."""
        staying: set[str] = set()
        leaving: dict[Ref, str] = {}
        stored = self._stored()
        self._noted = [(noted, parent) for noted, parent in self._noted if noted.manifest["metadata"]["uid"] in stored]
        for noted, parent in self._noted:
            live = stored[noted.manifest["metadata"]["uid"]]
            if "deletionTimestamp" in live["metadata"]:
                holders = ", ".join(live["metadata"].get("finalizers", ()))
                leaving[noted.ref] = f"held by the finalizer {holders}" if holders else "terminating"
            elif controller_of(live) and parent not in staying:
                leaving[noted.ref] = "not yet collected as garbage"
            else:
                staying.add(live["metadata"]["uid"])
        return leaving

    def _stored(self) -> dict[str, Manifest]:
        """By UID. From listings, because a Role on a target cluster allows no more for pods."""
        places = {(one.cluster, resource_of(one.manifest), one.ref.namespace): one.ref for one, _ in self._noted}
        return {
            found["metadata"]["uid"]: found
            for (cluster, kind, namespace), ref in places.items()
            if (client := self._inventory.client_for(cluster, ref))
            for found in client.list_metadata(kind, namespace)
        }
