"""Rules for where services run: their namespaces and their clusters."""

from ...admission import Lookup, Review
from ..paths import value_at
from ..plane import Plane, service_path
from .exposure import check_keystone_is_encrypted, check_keystone_is_published
from .listing import list_planes

_CENTRAL_NAMESPACE = service_path("neutron", "ovn.centralRef.namespace")


def check_namespaces(review: Review, plane: Plane) -> None:
    first_tenant: dict[str, str] = {}
    for service, namespace in plane.service_namespaces().items():
        if namespace == plane.namespace:
            message = "must differ from the ControlPlane's own namespace; leave the block out to run there"
            review.refuse(service_path(service, "namespace.name"), message)
        first = first_tenant.setdefault(namespace, service)
        shared = f'must be the same as for {first}, which also runs in "{namespace}"'
        if _lifecycle(plane, service) != _lifecycle(plane, first):
            review.refuse(service_path(service, "namespace.lifecycle"), shared)
        if not plane.is_external and plane.cluster_of(service) != plane.cluster_of(first):
            review.refuse(service_path(service, "targetClusterRef"), shared)
    _check_assignments(review, plane)
    if not plane.is_external:
        _check_placed_services(review, plane)
        _check_keystone_ca(review, plane)


def check_central_namespace(review: Review, plane: Plane, old: Plane | None = None) -> None:
    """Neutron gets the central's client certificate, so a plane must not reach for another's OVNCentral."""
    namespace = value_at(plane.manifest, _CENTRAL_NAMESPACE)
    if (
        not namespace
        or namespace == plane.namespace
        or (old and value_at(old.manifest, _CENTRAL_NAMESPACE) == namespace)
    ):
        return
    lifecycles = {
        _lifecycle(plane, service) for service, name in plane.service_namespaces().items() if name == namespace
    }
    if "External" in lifecycles:
        return
    if lifecycles:
        message = f'"{namespace}" is Managed, so deleting the plane would delete the OVNCentral and its databases'
    elif not plane.namespace:
        review.skip(_CENTRAL_NAMESPACE, "not compared with the ControlPlane's namespace, which is not given")
        return
    else:
        message = f'"{namespace}" is neither the ControlPlane\'s namespace nor one of its External service namespaces'
    review.refuse(_CENTRAL_NAMESPACE, message, "Forbidden")


def check_other_planes(review: Review, plane: Plane, old: Plane | None, lookup: Lookup | None) -> None:
    if _claims_nothing_new(plane, old):
        return
    if lookup is None:
        review.skip("metadata.namespace", "whether another ControlPlane uses this plane's namespaces")
        return
    if not review.errors:
        check_neighbours(review, plane, old, list_planes(review, "metadata.namespace", lookup))


def check_neighbours(review: Review, plane: Plane, old: Plane | None, planes: list[Plane]) -> None:
    """A namespace belongs to one plane at most."""
    if _claims_nothing_new(plane, old):
        return
    others = [other for other in planes if (other.namespace, other.name) != (plane.namespace, plane.name)]
    incumbents = [other.name for other in others if other.namespace == plane.namespace]
    if incumbents and old is None:
        message = f'a namespace holds one ControlPlane, and "{plane.namespace}" already has "{incumbents[0]}"'
        review.refuse("metadata.namespace", message, "Forbidden")
        return
    for other in others:
        _check_claims(review, plane, other)


def _claims_nothing_new(plane: Plane, old: Plane | None) -> bool:
    return old is not None and set(old.service_namespaces().values()) == set(plane.service_namespaces().values())


def _check_claims(review: Review, plane: Plane, other: Plane) -> None:
    claimed = other.service_namespaces().values()
    owner = f"ControlPlane {other.namespace}/{other.name}"
    for service, namespace in plane.service_namespaces().items():
        if namespace == other.namespace or namespace in claimed:
            review.refuse(service_path(service, "namespace.name"), f'"{namespace}" belongs to {owner}')
    if plane.namespace in claimed:
        review.refuse("metadata.namespace", f'"{plane.namespace}" is a service namespace of {owner}', "Forbidden")


def _lifecycle(plane: Plane, service: str) -> object:
    return value_at(plane.service(service), "namespace.lifecycle")


def _check_assignments(review: Review, plane: Plane) -> None:
    first_use: dict[object, int] = {}
    for index, entry in enumerate(plane.spec.get("namespaceAssignments", [])):
        first = first_use.setdefault((entry.get("namespace"), value_at(entry, "targetClusterRef.name")), index)
        if first != index:
            message = f"entry {first} already assigns this namespace on this cluster"
            review.refuse(f"spec.namespaceAssignments[{index}]", message, "Duplicate")


def _check_placed_services(review: Review, plane: Plane) -> None:
    placed = [service for service in plane.services if plane.cluster_of(service)]
    for service in placed:
        if "namespace" not in plane.service(service):
            message = "a service on a target cluster needs a namespace of its own"
            review.refuse(service_path(service, "namespace"), message, "Required")
        if service != "horizon" and not plane.is_published(service):
            message = "a service on a target cluster needs a publicEndpoint or a gateway to be reached"
            review.refuse(service_path(service, "publicEndpoint"), message, "Required")
    if placed:
        why = f"{placed[0]} runs on a target cluster"
        check_keystone_is_encrypted(review, plane, why)
        if "keystone" not in placed:
            check_keystone_is_published(review, plane, why)


def _check_keystone_ca(review: Review, plane: Plane) -> None:
    if "caBundleSecretRef" not in plane.service("keystone"):
        return
    path, cluster = service_path("keystone", "caBundleSecretRef"), plane.cluster_of("keystone")
    if not cluster:
        review.refuse(path, "only a Keystone with a targetClusterRef is reached over TLS", "Forbidden")
    elif apart := [service for service in plane.services if plane.cluster_of(service) != cluster]:
        message = f"only K-ORC gets this CA, so {', '.join(apart)} could not verify Keystone from another cluster"
        review.refuse(path, message, "Forbidden")
