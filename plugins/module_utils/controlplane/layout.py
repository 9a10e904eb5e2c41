"""Where everything of a ControlPlane lives and what it is called. Pure: it needs only the object."""

from dataclasses import dataclass
from typing import Any

from ..api.controlplane.defaulting import default
from ..api.controlplane.paths import block_at, value_at
from ..api.controlplane.plane import Plane
from ..api.resources import Manifest
from ..api.services import SERVICES, Login
from ..engine.record import MANAGEMENT_CLUSTER

TENANT_STORE = "openbao-tenant-store"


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
    # All of them, declared or not, in the order of status.services.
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
    database = _effective(plane, name, "database") if SERVICES[name].logins else {}
    return Service(
        cluster=plane.cluster_of(name),
        namespace=plane.namespace_of(name),
        name=name,
        kind=SERVICES[name].kind,
        child=f"{plane.name}-{name}",
        declared=name in plane.services,
        block=plane.service(name),
        may_delete=opted_in(plane.manifest, f"{name}-deletion"),
        database=database,
        cache=_effective(plane, name, "cache"),
        db_credentials=[_db_credential(plane, name, login) for login in SERVICES[name].logins],
        managed_database="clusterRef" in database,
        internal_url=_internal_url(plane, name),
        public_url=_public_url(plane, name),
        keystone_url=_keystone_url(plane, plane.cluster_of(name)),
    )


def _dedicated(plane: Plane, service: str, kind: str) -> Manifest:
    return block_at(plane.service(service), f"dedicatedBackingServices.{kind}")


def _effective(plane: Plane, service: str, kind: str) -> Manifest:
    return _dedicated(plane, service, kind) or block_at(plane.spec, f"infrastructure.{kind}")


def _db_credential(plane: Plane, service: str, login: Login) -> DBCredential:
    namespace = plane.namespace_of(service)
    shared_mode = value_at(plane.spec, "infrastructure.database.credentialsMode")
    mode = plane.service(service).get("databaseCredentialsMode") or shared_mode
    return DBCredential(
        cluster=plane.cluster_of(service),
        namespace=namespace,
        title=login.title,
        # OpenBao's database engine knows the shared instance only.
        dynamic=mode != "Static" and not _dedicated(plane, service, "database"),
        secret=f"{plane.name}-{login.stem}-db-credentials",
        account=f"{login.role}-db-creds",
        certificate=f"{plane.name}-{login.stem}-db-openbao-client",
        role=f"{login.role}-db",
        engine_path=f"database/mariadb/creds/{login.role}-{namespace}",
        static_path=f"openstack/{service}/{namespace}/{plane.name}/{login.key}",
    )


def _internal_url(plane: Plane, service: str) -> str:
    port, path = SERVICES[service].port, SERVICES[service].path
    return f"http://{plane.name}-{service}.{plane.namespace_of(service)}.svc:{port}{path}" if port else ""


def _public_url(plane: Plane, service: str) -> str:
    block = plane.service(service)
    given, hostname = str(block.get("publicEndpoint", "")), value_at(block, "gateway.hostname")
    path = SERVICES[service].path
    if not given:
        return f"https://{hostname}{path}" if hostname else ""
    # Keystone's endpoint is a whole URL. The others' are origins, and stay as written unless something follows them.
    is_followed = service == "horizon" or (path and service != "keystone")
    return given.rstrip("/") + path if is_followed else given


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
