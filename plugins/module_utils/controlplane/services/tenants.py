"""Which namespaces outside a ControlPlane need a tenant store for their KeystoneServices, and which no longer do."""

from collections.abc import Collection

from ...api.resources import resource
from ...api.services import SERVICES
from ...engine.cluster import Cluster
from ...engine.ownership import ownership_labels, owns
from ..openbao_access import tenant_store_objects


def registration_namespaces(
    cluster: Cluster, allowed: Collection[str], occupied: Collection[str]
) -> tuple[list[str], list[str]]:
    """Those that need a store, and those whose store can go. One that is in use but not allowed is in neither."""
    provisioned = _provisioned(cluster)
    hosting = {name for name in {*allowed, *provisioned}.difference(occupied) if _hosts_registration(cluster, name)}
    unused = provisioned.difference(occupied, hosting)
    return sorted(hosting.intersection(allowed)), sorted(name for name in unused if not _hosts_service(cluster, name))


def _provisioned(cluster: Cluster) -> set[str]:
    """By the account too: it is the first to come and the last to go, so it tells of a pass that was cut short."""
    account, *_, store = tenant_store_objects("", {})
    return {
        found["metadata"]["namespace"]
        for wanted in (account, store)
        for found in cluster.list(resource(wanted["kind"]), ownership_labels(cluster), namespace="")
        if found["metadata"]["name"] == wanted["metadata"]["name"]
    }


def _hosts_registration(cluster: Cluster, namespace: str) -> bool:
    """One that is being deleted counts, because it needs the store to purge its password."""
    registrations = cluster.list(resource("KeystoneService"), namespace=namespace, only=[("spec", "controlPlaneRef")])
    return any(
        (plane["name"], plane.get("namespace") or namespace) == (cluster.run.name, cluster.run.namespace)
        for plane in (registration["spec"]["controlPlaneRef"] for registration in registrations)
    )


def _hosts_service(cluster: Cluster, namespace: str) -> bool:
    """Where no webhook runs, a service with its own namespace can be dropped. It is then preserved, store and all."""
    children = (
        cluster.get(resource(SERVICES[name].kind), f"{cluster.run.name}-{name}", namespace) for name in SERVICES
    )
    return any(child and owns(cluster, child) for child in children)
