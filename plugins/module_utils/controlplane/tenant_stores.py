"""The SecretStore with which one namespace logs in to OpenBao as itself, with its account and certificate."""

from ..api.resources import Manifest
from ..kube.applying import ensure, read_live
from ..kube.cluster import Cluster
from ..kube.conditions import has_condition
from ..kube.ownership import owns
from ..kube.record import MANAGEMENT_CLUSTER
from .layout import Layout, Place
from .openbao_access import tenant_store_objects


def ensure_tenant_store(cluster: Cluster, namespace: str, connection: Manifest) -> bool:
    """Tells whether the store is ready."""
    *_, store = [ensure(cluster, wanted, adopt=False) for wanted in tenant_store_objects(namespace, connection)]
    return has_condition(store)


def remove_tenant_store(cluster: Cluster, namespace: str) -> None:
    for wanted in reversed(tenant_store_objects(namespace, {})):
        live = read_live(cluster, wanted)
        if live and owns(cluster, live):
            cluster.delete(live)


def store_places(manifest: Manifest, plane: Layout) -> list[Place]:
    """The namespaces that the plane occupies. Registrations stay at home, so theirs needs a store there as well."""
    admitted = manifest["spec"]["korc"].get("serviceRegistrations", {}).get("allowedNamespaces", [])
    registering = {
        service.namespace for service in plane.services.values() if service.name not in ("keystone", "horizon")
    }
    places = [Place(MANAGEMENT_CLUSTER, plane.namespace)]
    for own in plane.namespaces:
        places.append(Place(own.cluster, own.namespace))
        if own.cluster and (own.namespace in registering or own.namespace in admitted):
            places.append(Place(MANAGEMENT_CLUSTER, own.namespace))
    return places
