"""The Databases that the services' operators create. They set no policy, so each would drop its schema when it goes."""

from collections.abc import Iterable, Iterator

from ..api.resources import Manifest, resource
from ..engine.cluster import Cluster
from ..engine.overlay import has_labels
from ..engine.ownership import controller_of, owns, remote_labels
from ..engine.run import Pass
from .layout import Service

_DATABASE = resource("Database")


def databases_of(run: Pass, cluster: Cluster, namespace: str, services: Iterable[Service]) -> Iterator[Manifest]:
    """Of those among the services that run in this place, preserved ones included."""
    here = [one for one in services if (one.cluster, one.namespace) == (cluster.name, namespace) and one.database]
    for live in cluster.list(_DATABASE, namespace=namespace) if any(one.managed_database for one in here) else ():
        if service := next((one for one in here if _is_made_for(live, one)), None):
            child = run.management.get(resource(service.kind), service.child, namespace)
            if child is None or owns(run.management, child):
                yield live


def set_policy(cluster: Cluster, database: Manifest, policy: str) -> Manifest:
    return cluster.patch(database, {"spec": {"cleanupPolicy": policy}})


def _is_made_for(database: Manifest, service: Service) -> bool:
    if controller := controller_of(database):
        return (controller["kind"], controller["name"]) == (service.kind, service.child)
    return has_labels(database, labels_of_children(service))


def labels_of_children(service: Service) -> dict[str, str]:
    """What the service's operator puts on its children on a target cluster."""
    return remote_labels({"kind": service.kind, "metadata": {"name": service.child, "namespace": service.namespace}})
