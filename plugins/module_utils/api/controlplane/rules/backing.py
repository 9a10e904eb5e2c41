"""Rules for the databases, the caches and the message bus."""

from ...admission import Review
from ...resources import Manifest
from ...rules.backing import check_cache_servers, check_cluster_ref
from ...services import SERVICES
from ..paths import block_at, value_at
from ..plane import Plane, service_path

BUS = "spec.infrastructure.messaging"
BUS_CONSUMERS = tuple(name for name, service in SERVICES.items() if service.uses_bus)


def check_backing_services(review: Review, plane: Plane) -> None:
    for path, database, _ in plane.instances("database"):
        check_quorum(review, path, database)
        check_cluster_ref(review, path, database)
    for path, cache, _ in plane.instances("cache"):
        check_cache_servers(review, path, cache)
        check_cluster_ref(review, path, cache)
    check_cluster_ref(review, BUS, block_at(plane.manifest, BUS))
    for kind in ("database", "cache"):
        _check_distinct_clusters(review, plane, kind)
    if {"tls", "clusterRef"} <= block_at(plane.manifest, BUS).keys():
        review.refuse(f"{BUS}.tls", "tls needs an existing broker (secretRef): a managed one has no TLS listener")
    is_brownfield = "host" in block_at(plane.spec, "infrastructure.database")
    for service, block in plane.services.items():
        if is_brownfield and block.get("databaseCredentialsMode") == "Dynamic" and not _has_own_database(block):
            path = service_path(service, "databaseCredentialsMode")
            review.refuse(path, "Dynamic needs a managed shared database (clusterRef)", "Forbidden")


def check_quorum(review: Review, path: str, database: Manifest) -> None:
    if database.get("replicas") == 2:
        review.refuse(
            f"{path}.replicas", "replicas must be 1, or 3 and more: two Galera nodes lose quorum if one fails"
        )


def check_bus_is_declared(review: Review, plane: Plane, consumers: tuple[str, ...] = BUS_CONSUMERS) -> None:
    if plane.is_external or value_at(plane.manifest, BUS) is not None:
        return
    for service in consumers:
        if service in plane.services:
            review.refuse(BUS, f"messaging must be set, since {service} needs a message bus", "Required")


def check_dedicated_databases_are_static(review: Review, plane: Plane) -> None:
    message = "Dynamic does not work with a dedicated database: the secret store issues users for the shared one only"
    for service, block in plane.services.items():
        for field in ("dedicatedBackingServices.database.credentialsMode", "databaseCredentialsMode"):
            if _has_own_database(block) and value_at(block, field) == "Dynamic":
                review.refuse(service_path(service, field), message, "Forbidden")


def _has_own_database(service: Manifest) -> bool:
    return "database" in block_at(service, "dedicatedBackingServices")


def _check_distinct_clusters(review: Review, plane: Plane, kind: str) -> None:
    first_use: dict[str, str] = {}
    for path, instance, _ in plane.instances(kind):
        name = value_at(instance, "clusterRef.name")
        if name and first_use.setdefault(name, path) != path:
            review.refuse(
                f"{path}.clusterRef.name", f'"{name}" is already the {kind} of {first_use[name]}', "Duplicate"
            )
