"""What a resource needs of its cluster, as its spec tells."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ansible_collections.smalt.openstack.plugins.module_utils.api.controlplane.paths import value_at
from ansible_collections.smalt.openstack.plugins.module_utils.api.controlplane.plane import Plane
from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.neighbours import SHARED_STORE
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import (
    KORC_KINDS,
    Manifest,
    Resource,
    resource,
)
from ansible_collections.smalt.openstack.plugins.module_utils.api.services import SERVICES
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.identity.plane import ca_bundle_source
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.layout import Service, layout
from ansible_collections.smalt.openstack.plugins.module_utils.controlplane.openbao_access import ISSUER

CLUSTER_ISSUER = resource(ISSUER["kind"])


class Need(NamedTuple):
    """A kind that must be served and, with a name, an object of it that must exist."""

    kind: Resource
    cluster: str = ""
    namespace: str = ""
    name: str = ""


def needs_of(manifest: Manifest) -> list[Need]:
    cr = KINDS[manifest["kind"]].default(manifest)
    return list(dict.fromkeys(_BY_KIND[cr["kind"]](cr))) if cr["kind"] in _BY_KIND else []


def _kinds(*names: str, cluster: str = "") -> Iterator[Need]:
    return (Need(resource(name), cluster) for name in names)


def _store(reference: Manifest | None, cluster: str, namespace: str) -> Need:
    reference = reference or {"name": SHARED_STORE}
    return Need(resource(reference.get("kind") or "ClusterSecretStore"), cluster, namespace, reference["name"])


def _referred(kind: str, reference: Manifest | None, namespace: str, cluster: str = "") -> Iterator[Need]:
    if reference and reference.get("name"):
        yield Need(resource(kind), cluster, reference.get("namespace") or namespace, reference["name"])


def _blocks(value: Any, suffix: str) -> Iterator[Manifest]:
    """The mappings at any depth whose key ends like this, in lower case."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ()):
        if str(key).lower().endswith(suffix) and isinstance(item, dict):
            yield item
        elif key != "extraConfig":
            yield from _blocks(item, suffix)


def _workload(cr: Manifest) -> Iterator[Need]:
    spec, namespace = cr["spec"], cr["metadata"]["namespace"]
    cluster = value_at(spec, "targetClusterRef.name") or ""
    if cr["kind"] == "Neutron":
        yield _store(spec.get("secretStoreRef"), cluster, namespace)
    yield from _referred("OVNCentral", value_at(spec, "ovn.centralRef"), namespace)
    yield from _referred("OVNChassis", spec.get("chassisRef"), namespace)
    yield from _referred("RabbitmqCluster", value_at(spec, "messaging.clusterRef"), namespace, cluster)
    if server := value_at(spec, "database.clusterRef"):
        yield from _referred("MariaDB", server, namespace, cluster)
        yield from _kinds("Database", "User", "Grant", cluster=cluster)
    if "gateway" in spec:
        yield from _kinds("HTTPRoute", cluster=cluster)
    if next(_blocks(spec, "verticalautoscaling"), None) is not None:
        yield from _kinds("VerticalPodAutoscaler", cluster=cluster)
    for reference in _blocks(spec, "secretref"):
        yield from _referred("Secret", reference, namespace, cluster)


def _registration(_: Manifest) -> Iterator[Need]:
    yield from map(Need, KORC_KINDS)
    yield from _kinds("ExternalSecret", "PushSecret")


def _plane(cr: Manifest) -> Iterator[Need]:
    plane, laid_out = Plane(cr), layout(cr)
    yield from _registration(cr)
    if laid_out.store_overridden:
        yield _store(laid_out.store, "", plane.namespace)
    else:
        yield _store(None, "", "")
        yield from _kinds("SecretStore")
        yield from _certificates("")
    password = laid_out.admin_password
    if not password.projected:
        yield Need(resource("Secret"), password.cluster, password.namespace, password.name)
    if bundle := ca_bundle_source(cr):
        yield Need(resource("Secret"), bundle.cluster, bundle.namespace, bundle.name)
    bus = value_at(plane.spec, "infrastructure.messaging") or {}
    if "clusterRef" in bus:
        yield from _kinds("RabbitmqCluster")
    for reference in _blocks(bus, "secretref"):
        yield from _referred("Secret", reference, plane.namespace)
    for name, service in laid_out.services.items():
        if not service.declared or (name == "keystone" and laid_out.external):
            continue
        yield from _kinds(service.kind, *SERVICES[name].satellites)
        dynamic = service.managed_database and any(one.dynamic for one in service.db_credentials)
        dedicated = value_at(service.block, "secretStore.dedicated") is not None
        if dynamic or dedicated or not laid_out.store_overridden:
            yield from _certificates(service.cluster)
        yield from _supplied_secrets(service)
        beside = {
            "MariaDB Database User Grant": service.managed_database,
            "VaultDynamicSecret": dynamic,
            "Memcached": "clusterRef" in service.cache,
            "HTTPRoute": "gateway" in service.block,
            "Password": name == "nova",
            "OpenBaoCluster OpenBaoTenant": dedicated,
        }
        yield from _kinds(*" ".join(kinds for kinds, used in beside.items() if used).split(), cluster=service.cluster)
        yield from _referred("OVNCentral", value_at(service.block, "ovn.centralRef"), plane.namespace)


def _certificates(cluster: str) -> Iterator[Need]:
    yield from _kinds("Certificate", cluster=cluster)
    yield Need(CLUSTER_ISSUER, cluster, name=ISSUER["name"])


def _supplied_secrets(service: Service) -> Iterator[Need]:
    """Those that the service's own operator would wait for."""
    backends = {key: service.block.get(key) for key in ("backends", "backupBackend", "secretStore")}
    references = [service.block.get("secretKeyRef"), *_blocks(backends, "secretref")]
    if not service.managed_database:
        references.append(service.database.get("secretRef"))
    for reference in references:
        yield from _referred("Secret", reference, service.namespace, service.cluster)


_BY_KIND = {
    "ControlPlane": _plane,
    "KeystoneService": _registration,
    "Neutron": _workload,
    "NeutronMetadataAgent": _workload,
}
