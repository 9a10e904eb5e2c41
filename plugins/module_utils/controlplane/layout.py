"""Where everything of a ControlPlane lives and what it is called. Pure: it needs only the object."""

from dataclasses import dataclass
from typing import Any

from ..api.controlplane.defaulting import default
from ..api.controlplane.paths import block_at, value_at
from ..api.controlplane.plane import SERVICES, Plane
from ..api.resources import Manifest
from ..engine.record import MANAGEMENT_CLUSTER

TENANT_STORE = "openbao-tenant-store"

# The port of each API, and the path that its catalog entries carry.
_APIS = {
    "keystone": (5000, "/v3"),
    "glance": (9292, ""),
    "placement": (8778, ""),
    "barbican": (9311, ""),
    "neutron": (9696, ""),
    "cinder": (8776, "/v3"),
    "nova": (8774, "/v2.1"),
}


@dataclass(frozen=True)
class Place:
    """A namespace on a cluster."""

    cluster: str
    namespace: str


@dataclass(frozen=True)
class ServiceNamespace(Place):
    """A namespace other than the plane's own that holds services. One on a target cluster has a twin at home."""

    # Whether the plane creates and deletes it.
    managed: bool


@dataclass(frozen=True)
class DBCredential(Place):
    """The login for one schema of a managed database."""

    # As condition reasons spell it: Glance, NovaAPI.
    title: str
    dynamic: bool
    # The name of the Secret, its ExternalSecret and its generator.
    secret: str
    account: str
    certificate: str
    role: str
    engine_path: str
    static_path: str


@dataclass(frozen=True)
class AdminPassword(Place):
    name: str
    key: str
    # Whether the plane fetches it from OpenBao, from `path`. If not, the Secret is the user's.
    projected: bool
    path: str


@dataclass(frozen=True)
class Service(Place):
    """The child itself is always on the management cluster; `cluster` is where its pods and their inputs are."""

    name: str
    kind: str
    child: str
    declared: bool
    # spec.services.<name>; empty if it is not declared.
    block: Manifest
    # Whether the annotation allows the child's deletion once the service is no longer declared.
    may_delete: bool
    # The effective blocks, dedicated or shared; empty where there is none.
    database: Manifest
    cache: Manifest
    # Also listed for a brownfield database, which uses none of them: see `managed_database`.
    db_credentials: list[DBCredential]
    managed_database: bool
    # The URLs include the API's path. The public one is empty unless the service is published.
    internal_url: str
    public_url: str
    # Keystone as this service's pods reach it.
    keystone_url: str


@dataclass(frozen=True)
class Layout:
    name: str
    namespace: str
    # Whether Keystone is in External mode.
    external: bool
    # Keystone as the management cluster reaches it.
    auth_url: str
    # The effective secret store, as kind and name, and whether spec.secretStoreRef chose it.
    store: dict[str, str]
    store_overridden: bool
    admin_password: AdminPassword
    # All eight, declared or not, in the order of status.services.
    services: dict[str, Service]
    namespaces: list[ServiceNamespace]


def layout(manifest: Manifest) -> Layout:
    """Takes a ControlPlane as it is stored, with or without its defaults."""
    plane = Plane(default(manifest))
    services = {name: _service(plane, name) for name in SERVICES}
    chosen = plane.spec.get("secretStoreRef")
    store = {"kind": chosen.get("kind") or "ClusterSecretStore", "name": chosen["name"]} if chosen else None
    external_url = value_at(plane.service("keystone"), "external.authURL") if plane.is_external else None
    return Layout(
        name=plane.name,
        namespace=plane.namespace,
        external=plane.is_external,
        auth_url=external_url or _keystone_url(plane, MANAGEMENT_CLUSTER),
        store=store or {"kind": "SecretStore", "name": TENANT_STORE},
        store_overridden=bool(store),
        admin_password=_admin_password(plane, services["keystone"]),
        services=services,
        namespaces=_namespaces(plane),
    )


def opted_in(manifest: Manifest, what: str) -> bool:
    """Whether the ControlPlane is annotated `c5c3.io/allow-<what>: "true"`."""
    return block_at(manifest, "metadata.annotations").get(f"c5c3.io/allow-{what}") == "true"


def _service(plane: Plane, name: str) -> Service:
    database = {} if name == "horizon" else _effective(plane, name, "database")
    return Service(
        cluster=plane.cluster_of(name),
        namespace=plane.namespace_of(name),
        name=name,
        kind=name.capitalize(),
        child=f"{plane.name}-{name}",
        declared=name in plane.services,
        block=plane.service(name),
        may_delete=opted_in(plane.manifest, f"{name}-deletion"),
        database=database,
        cache=_effective(plane, name, "cache"),
        db_credentials=_db_credentials(plane, name),
        managed_database="clusterRef" in database,
        internal_url=_internal_url(plane, name),
        public_url=_public_url(plane, name),
        keystone_url=_keystone_url(plane, plane.cluster_of(name)),
    )


def _dedicated(plane: Plane, service: str, kind: str) -> Manifest:
    return block_at(plane.service(service), f"dedicatedBackingServices.{kind}")


def _effective(plane: Plane, service: str, kind: str) -> Manifest:
    return _dedicated(plane, service, kind) or block_at(plane.spec, f"infrastructure.{kind}")


def _db_credentials(plane: Plane, service: str) -> list[DBCredential]:
    if service == "horizon":
        return []
    if service == "nova":
        return [
            _db_credential(plane, service, "NovaAPI", stem="nova-api", role="nova-api", key="api-db"),
            _db_credential(plane, service, "NovaCell", stem="nova", role="nova-cell", key="db"),
        ]
    return [_db_credential(plane, service, service.capitalize(), stem=service, role=service, key="db")]


def _db_credential(plane: Plane, service: str, title: str, stem: str, role: str, key: str) -> DBCredential:
    namespace = plane.namespace_of(service)
    shared_mode = value_at(plane.spec, "infrastructure.database.credentialsMode")
    mode = plane.service(service).get("databaseCredentialsMode") or shared_mode
    return DBCredential(
        cluster=plane.cluster_of(service),
        namespace=namespace,
        title=title,
        # OpenBao's database engine knows the shared instance only.
        dynamic=mode != "Static" and not _dedicated(plane, service, "database"),
        secret=f"{plane.name}-{stem}-db-credentials",
        account=f"{role}-db-creds",
        certificate=f"{plane.name}-{stem}-db-openbao-client",
        role=f"{role}-db",
        engine_path=f"database/mariadb/creds/{role}-{namespace}",
        static_path=f"openstack/{service}/{namespace}/{plane.name}/{key}",
    )


def _internal_url(plane: Plane, service: str) -> str:
    if service not in _APIS:
        return ""
    port, path = _APIS[service]
    return f"http://{plane.name}-{service}.{plane.namespace_of(service)}.svc:{port}{path}"


def _public_url(plane: Plane, service: str) -> str:
    block = plane.service(service)
    given, hostname = str(block.get("publicEndpoint", "")), value_at(block, "gateway.hostname")
    path = _APIS[service][1] if service in _APIS else ""
    if not given:
        return f"https://{hostname}{path}" if hostname else ""
    # Keystone's endpoint is a whole URL. The others' are origins, and stay as written unless something follows them.
    return given.rstrip("/") + path if service in ("horizon", "cinder", "nova") else given


def _keystone_url(plane: Plane, seen_from: str) -> str:
    """A Service's name resolves only inside its own cluster."""
    together = plane.cluster_of("keystone") == seen_from
    return _internal_url(plane, "keystone") if together else _public_url(plane, "keystone")


def _admin_password(plane: Plane, keystone: Service) -> AdminPassword:
    if not plane.is_external and value_at(plane.spec, "infrastructure.database.clusterRef"):
        name, path = f"{keystone.child}-admin-credentials", f"bootstrap/{keystone.namespace}/{keystone.child}/admin"
        return AdminPassword(keystone.cluster, keystone.namespace, name, "password", projected=True, path=path)
    given: dict[str, Any] = block_at(plane.spec, "korc.adminCredential.passwordSecretRef")
    name, key = given.get("name", ""), given.get("key", "")
    return AdminPassword(MANAGEMENT_CLUSTER, plane.namespace, name, key, projected=False, path="")


def _namespaces(plane: Plane) -> list[ServiceNamespace]:
    found: dict[str, ServiceNamespace] = {}
    for service, namespace in plane.service_namespaces().items():
        managed = value_at(plane.service(service), "namespace.lifecycle") != "External"
        if namespace != plane.namespace:
            found.setdefault(namespace, ServiceNamespace(plane.cluster_of(service), namespace, managed))
    return list(found.values())
