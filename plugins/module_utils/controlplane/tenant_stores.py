"""The SecretStore with which one namespace logs in to OpenBao as itself, with its account and certificate."""

from ..api.neighbours import BOOTSTRAP, SHARED_STORE, example_for
from ..api.resources import Manifest
from ..api.services import SERVICES
from ..engine.applying import ensure, read_live
from ..engine.cluster import Cluster
from ..engine.ownership import owns
from ..engine.record import MANAGEMENT_CLUSTER
from ..kube.conditions import has_condition
from .layout import Layout, Place
from .openbao_access import ISSUER, auth_mount, tenant_store_objects
from .source_store import connection_on, own_mount_advice


def ensure_tenant_store(cluster: Cluster, namespace: str, at_home: Manifest) -> str:
    """Returns what the store still lacks, or nothing once it is ready."""
    connection = connection_on(cluster, namespace, at_home)
    wanted = tenant_store_objects(namespace, connection)
    _, certificate, store = [ensure(cluster, each, adopt=False) for each in wanted]
    if has_condition(store):
        return ""
    if not has_condition(certificate):
        issuer = f"the ClusterIssuer {ISSUER['name']}, which {example_for(**ISSUER)} creates"
        return f"its Certificate {certificate['metadata']['name']} is not issued, and needs {issuer}"
    vault = store["spec"]["provider"]["vault"]
    role = vault["auth"]["kubernetes"]["role"]
    lack = f"it has not logged in to {vault['server']} with the role {role}, which {BOOTSTRAP} creates"
    if cluster.is_remote and auth_mount(connection).strip("/") == auth_mount(at_home).strip("/"):
        return f"{lack}; the cluster needs an auth mount of its own, so first {own_mount_advice(cluster.name)}"
    if connection.get("server"):
        return lack
    return f"{lack}; for another address, create the ClusterSecretStore {SHARED_STORE} from examples/openbao-store.yaml"


def remove_tenant_store(cluster: Cluster, namespace: str) -> None:
    for wanted in reversed(tenant_store_objects(namespace, {})):
        live = read_live(cluster, wanted)
        if live and owns(cluster, live):
            cluster.delete(live)


def store_places(manifest: Manifest, plane: Layout) -> list[Place]:
    """The namespaces that the plane occupies. Registrations stay at home, so theirs needs a store there as well."""
    admitted = manifest["spec"]["korc"].get("serviceRegistrations", {}).get("allowedNamespaces", [])
    registering = {service.namespace for service in plane.services.values() if SERVICES[service.name].registers}
    places = [Place(MANAGEMENT_CLUSTER, plane.namespace)]
    for own in plane.namespaces:
        places.append(Place(own.cluster, own.namespace))
        if own.cluster and (own.namespace in registering or own.namespace in admitted):
            places.append(Place(MANAGEMENT_CLUSTER, own.namespace))
    return places
