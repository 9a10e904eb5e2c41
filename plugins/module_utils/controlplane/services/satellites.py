"""The objects that a service has one of for each entry in its block, such as its storage backends."""

from collections.abc import Sequence

from ...api.resources import Manifest, Resource
from ...engine.applying import ensure
from ...engine.cluster import Cluster
from ...engine.ownership import owns, require_writable
from ..openbao_access import new_object


def project_satellites(
    cluster: Cluster, kind: Resource, namespace: str, specs: Sequence[Manifest], prefix: str, prune_first: bool
) -> list[str]:
    """Apply a satellite for each `name` and `spec`, and delete the plane's others. Returns the names deleted."""
    wanted = {prefix + satellite["name"]: satellite["spec"] for satellite in specs}
    live = {found["metadata"]["name"]: found for found in cluster.list(kind, namespace=namespace)}
    # Before any change, so that a name which is taken cannot cost the service the backend that it has.
    for name in sorted(wanted.keys() & live.keys()):
        require_writable(cluster, live[name], adopt=False)
    dropped = [name for name in live if name not in wanted and name.startswith(prefix) and owns(cluster, live[name])]

    def apply() -> None:
        for name, spec in wanted.items():
            ensure(cluster, new_object(kind.kind, namespace, name, spec=spec), adopt=False)

    def prune() -> None:
        for name in dropped:
            cluster.delete(live[name])

    for action in (prune, apply) if prune_first else (apply, prune):
        action()
    return dropped
