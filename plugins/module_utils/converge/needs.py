"""What a resource needs of its cluster, as its spec tells."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..api.controlplane.paths import block_at, value_at
from ..api.controlplane.plane import Plane
from ..api.kinds import KINDS
from ..api.neighbours import SHARED_STORE
from ..api.options import entries
from ..api.resources import KORC_KINDS, Manifest, Resource, resource
from ..api.services import SERVICES
from ..controlplane.identity.plane import ca_bundle_source
from ..controlplane.layout import Layout, Service, layout
from ..controlplane.openbao_access import ISSUER
from ..credentials.database_url import uses_tls
from ..credentials.forms import BUS_URL, OPTION, PEM, UNUSED, WORD, Key
from ..credentials.transport_url import TRANSPORT_URL_KEY

CLUSTER_ISSUER = resource(ISSUER["kind"])
GATEWAY = Resource("gateway.networking.k8s.io/v1", "Gateway", "gateways")
SECRET = resource("Secret")
# Without it the resource does not become Ready, may do so, or Smalt or a neighbour creates it.
REQUIRED, EXPECTED, DELIVERED = "required", "expected", "delivered"
_LOGIN = (Key("username"), Key("password"))


class Need(NamedTuple):
    """A kind that must be served and, with a name, an object of it that must exist."""

    kind: Resource
    cluster: str = ""
    namespace: str = ""
    name: str = ""
    level: str = REQUIRED
    # Of a Secret.
    keys: tuple[Key, ...] = ()
    # Of a Gateway: the namespace of the route, and the listener if it names one.
    route: tuple[str, str] = ("", "")


class _Place(NamedTuple):
    cluster: str
    namespace: str

    def object(self, kind: str, reference: Manifest | None, level: str = REQUIRED) -> Iterator[Need]:
        if reference and reference.get("name"):
            known = resource(kind)
            namespace = (reference.get("namespace") or self.namespace) if known.namespaced else ""
            yield Need(known, self.cluster, namespace, reference["name"], level)

    def secret(self, reference: Manifest | None, *keys: Key, level: str = REQUIRED) -> Iterator[Need]:
        """One whose keys are fixed."""
        return (need._replace(keys=keys) for need in self.object("Secret", reference, level))

    def value(
        self, reference: Manifest | None, default: str, form: str = WORD, level: str = REQUIRED
    ) -> Iterator[Need]:
        """One whose reference may name the key."""
        return self.secret(reference, Key((reference or {}).get("key") or default, form), level=level)


def needs_of(manifest: Manifest) -> list[Need]:
    cr = KINDS[manifest["kind"]].default(manifest)
    return list(dict.fromkeys(_BY_KIND[cr["kind"]](cr))) if cr["kind"] in _BY_KIND else []


def _kinds(*names: str, cluster: str = "") -> Iterator[Need]:
    return (Need(resource(name), cluster) for name in names)


def _store(reference: Manifest | None, place: _Place) -> Iterator[Need]:
    reference = reference or {"name": SHARED_STORE}
    return place.object(reference.get("kind") or "ClusterSecretStore", reference)


def _fields(value: Any, suffix: str) -> Iterator[Any]:
    """The values at any depth whose key ends like this, in lower case."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ()):
        if str(key).lower().endswith(suffix):
            yield item
        elif key not in ("extraConfig", "annotations", "nodeSelector"):
            yield from _fields(item, suffix)


def _routes(block: Manifest, place: _Place) -> Iterator[Need]:
    for gateway in _fields(block, "gateway"):
        if name := (parent := block_at(gateway, "parentRef")).get("name"):
            yield from _kinds("HTTPRoute", cluster=place.cluster)
            route = place.namespace, parent.get("sectionName", "")
            yield Need(GATEWAY, place.cluster, parent.get("namespace") or place.namespace, name, route=route)


def _pods(block: Any, place: _Place) -> Iterator[Need]:
    if any(found is not None for found in _fields(block, "verticalautoscaling")):
        yield from _kinds("VerticalPodAutoscaler", cluster=place.cluster)
    for name in _fields(block, "priorityclassname"):
        yield from place.object("PriorityClass", {"name": name})


def _database_tls(database: Manifest, place: _Place, level: str = REQUIRED) -> Iterator[Need]:
    if uses_tls(database):
        tls = database["tls"]
        yield from place.secret(tls.get("caBundleSecretRef"), Key("ca.crt", PEM), level=level)
        yield from place.secret(tls.get("clientCertSecretRef"), Key("tls.crt", PEM), Key("tls.key", PEM), level=level)


def _bus(messaging: Manifest, place: _Place) -> Iterator[Need]:
    yield from place.value(messaging.get("secretRef"), TRANSPORT_URL_KEY, BUS_URL)
    yield from place.value(value_at(messaging, "tls.caBundleSecretRef"), "ca.crt", PEM)
    if broker := value_at(messaging, "clusterRef.name"):
        yield from place.secret({"name": f"{broker}-default-user"}, *_LOGIN, Key("host"), Key("port"), level=DELIVERED)


def _options(block: Manifest, place: _Place) -> Iterator[Need]:
    for _, _, source in entries(block_at(block, "extraConfigFrom")):
        yield from place.value(source.get("secretRef"), "", OPTION)


def _workload(cr: Manifest) -> Iterator[Need]:
    spec, namespace = cr["spec"], cr["metadata"]["namespace"]
    home, place = _Place("", namespace), _Place(value_at(spec, "targetClusterRef.name") or "", namespace)
    if cr["kind"] == "Neutron":
        yield from _store(spec.get("secretStoreRef"), place)
    yield from home.object("OVNCentral", value_at(spec, "ovn.centralRef"))
    yield from home.object("OVNChassis", spec.get("chassisRef"))
    yield from place.object("RabbitmqCluster", value_at(spec, "messaging.clusterRef"))
    yield from place.object("Memcached", value_at(spec, "cache.clusterRef"), EXPECTED)
    database = block_at(spec, "database")
    if server := database.get("clusterRef"):
        yield from place.object("MariaDB", server)
        yield from _kinds("Database", "User", "Grant", cluster=place.cluster)
    # In managed Static mode the user is named after the resource.
    user = Key("username", UNUSED if server and database.get("credentialsMode") != "Dynamic" else WORD)
    yield from place.secret(database.get("secretRef"), user, Key("password"))
    yield from _database_tls(database, place)
    yield from _bus(block_at(spec, "messaging"), place)
    for account in ("serviceUser", "nova.serviceUser"):
        yield from place.value(value_at(spec, f"{account}.secretRef"), "password")
    yield from place.value(value_at(spec, "novaMetadata.sharedSecretRef"), "shared_secret")
    yield from place.value(value_at(spec, "novaMetadata.caBundleSecretRef"), "ca.crt", PEM)
    yield from _options(spec, place)
    yield from _routes(spec, place)
    yield from _pods(spec, place)


def _identity() -> Iterator[Need]:
    yield from map(Need, KORC_KINDS)
    yield from _kinds("ExternalSecret", "PushSecret")


def _registration(cr: Manifest) -> Iterator[Need]:
    yield from _identity()
    yield from _Place("", cr["metadata"]["namespace"]).object("ControlPlane", value_at(cr, "spec.controlPlaneRef"))


def _rotation(cr: Manifest) -> Iterator[Need]:
    """A plane in the same files may be about to create the registration."""
    account = {"name": value_at(cr, "spec.keystoneService")}
    return _Place("", cr["metadata"]["namespace"]).object("KeystoneService", account, EXPECTED)


def _plane(cr: Manifest) -> Iterator[Need]:
    plane, laid_out = Plane(cr), layout(cr)
    home = _Place("", plane.namespace)
    yield from _identity()
    yield from _store(laid_out.store if laid_out.store_overridden else None, home)
    if not laid_out.store_overridden:
        yield from _kinds("SecretStore")
        yield from _certificates("")
    password = laid_out.admin_password
    level = DELIVERED if password.projected else REQUIRED
    yield Need(SECRET, password.cluster, password.namespace, password.name, level, (Key(password.key),))
    if bundle := ca_bundle_source(cr):
        yield Need(SECRET, bundle.cluster, bundle.namespace, bundle.name, keys=(Key(bundle.key, PEM),))
    bus = block_at(plane.spec, "infrastructure.messaging")
    if "clusterRef" in bus:
        yield from _kinds("RabbitmqCluster")
    yield from _bus(bus, home)
    yield from home.value(
        value_at(plane.service("nova"), "remoteCompute.transportURLSecretRef"), TRANSPORT_URL_KEY, BUS_URL
    )
    sizing = block_at(plane.spec, "sizing")
    yield from home.object("SizingProfile", sizing.get("profileRef"))
    yield from _pods({key: part for key, part in sizing.items() if key not in SERVICES}, home)
    yield from _namespaces(plane, laid_out)
    for name, service in laid_out.services.items():
        if service.declared and not (name == "keystone" and laid_out.external):
            yield from _service(plane, laid_out, service)


def _namespaces(plane: Plane, laid_out: Layout) -> Iterator[Need]:
    for place in laid_out.namespaces:
        if not place.managed:
            yield Need(resource("Namespace"), place.cluster, name=place.namespace)
    for assignment in plane.spec.get("namespaceAssignments") or ():
        cluster = value_at(assignment, "targetClusterRef.name") or ""
        yield Need(resource("Namespace"), cluster, name=assignment["namespace"], level=EXPECTED)


def _service(plane: Plane, laid_out: Layout, service: Service) -> Iterator[Need]:
    place = _Place(service.cluster, service.namespace)
    yield from _kinds(service.kind, *SERVICES[service.name].satellites)
    dynamic = service.managed_database and any(one.dynamic for one in service.db_credentials)
    dedicated = value_at(service.block, "secretStore.dedicated") is not None
    if dynamic or dedicated or not laid_out.store_overridden:
        yield from _certificates(service.cluster)
    yield from _service_secrets(service, place)
    yield from _options(service.block, place)
    beside = {
        "MariaDB Database User Grant": service.managed_database,
        "VaultDynamicSecret": dynamic,
        "Memcached": "clusterRef" in service.cache,
        "Password": service.name == "nova",
        "OpenBaoCluster OpenBaoTenant": dedicated,
    }
    yield from _kinds(*" ".join(kinds for kinds, used in beside.items() if used).split(), cluster=service.cluster)
    yield from _routes(service.block, place)
    yield from _pods(value_at(plane.spec, f"sizing.{service.name}"), place)
    yield from _Place("", plane.namespace).object("OVNCentral", value_at(service.block, "ovn.centralRef"))
    if service.name == "keystone":
        rules = value_at(service.block, "policyOverrides.configMapRef")
        yield from place.object("ConfigMap", rules or value_at(plane.spec, "globalPolicyOverrides.configMapRef"))


def _certificates(cluster: str) -> Iterator[Need]:
    yield from _kinds("Certificate", cluster=cluster)
    yield Need(CLUSTER_ISSUER, cluster, name=ISSUER["name"])


def _service_secrets(service: Service, place: _Place) -> Iterator[Need]:
    """Those that the service's own operator would wait for."""
    block, database = service.block, service.database
    if service.managed_database:
        for login in service.db_credentials:
            yield from place.secret({"name": login.secret}, *_LOGIN, level=DELIVERED)
        yield from place.value({"name": f"{database['clusterRef'].get('name')}-root"}, "password", level=DELIVERED)
    else:
        yield from place.secret(database.get("secretRef"), *_LOGIN)
    # For a managed database, the certificates may be yet to be issued.
    yield from _database_tls(database, place, EXPECTED if service.managed_database else REQUIRED)
    if service.name == "horizon":
        yield from place.value(block.get("secretKeyRef") or {"name": "horizon-secret-key"}, "secret-key")
    shared = block_at(block, "metadataSharedSecretRef")
    is_generated = shared.get("name") == f"{service.child}-metadata-secret"
    yield from place.value(shared, "shared_secret", level=DELIVERED if is_generated else REQUIRED)
    vault = block_at(block, "secretStore.external")
    yield from place.secret(vault.get("credentialsSecretRef"), Key("role-id"), Key("secret-id"))
    yield from place.secret(vault.get("caBundleSecretRef"), Key("ca.crt", PEM))
    for backend in (*(block.get("backends") or ()), block.get("backupBackend")):
        s3 = value_at(backend, "s3.credentialsSecretRef")
        yield from place.secret(s3, Key("access-key-id"), Key("secret-access-key"))
        yield from place.secret(value_at(backend, "rbd.keySecretRef"), Key("userKey"))


_BY_KIND: dict[str, Callable[[Manifest], Iterator[Need]]] = {
    "ControlPlane": _plane,
    "CredentialRotation": _rotation,
    "KeystoneService": _registration,
    "Neutron": _workload,
    "NeutronMetadataAgent": _workload,
}
