"""The MariaDB, Memcached and RabbitMQ instances that a ControlPlane's services resolve to."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from ..api.controlplane.paths import block_at, put, value_at
from ..api.controlplane.plane import service_path
from ..api.quantity import is_quantity, nanos
from ..api.resources import Manifest, resource
from ..engine.applying import keep_patched, placed
from ..engine.cluster import Cluster, address
from ..engine.ownership import claimed, owns
from ..engine.record import MANAGEMENT_CLUSTER
from ..kube.client import describe
from ..kube.conditions import READY, has_condition
from ..kube.errors import NotServed, StepError
from .layout import Layout, Place, opted_in
from .openbao_access import new_object
from .sizing.backing import RABBITMQ_DEFAULT_RESOURCES, mariadb_sizing, memcached_sizing, rabbitmq_sizing

_POD_OVERRIDE = "override.statefulSet.spec.template.spec"


@dataclass(frozen=True)
class _Class:
    kind: str
    spec: Callable[[Manifest, Manifest], Manifest]
    # The fields that follow the plane after creation. All others are the platform's, or cannot be changed.
    followed: tuple[str, ...]
    error_reason: str
    ready_condition: str = READY


_CLASSES = {
    "database": _Class(
        "MariaDB",
        mariadb_sizing,
        ("replicas", "galera.enabled", "resources", "nodeSelector", "tolerations", "priorityClassName"),
        "MariaDBError",
    ),
    "cache": _Class("Memcached", memcached_sizing, ("replicas", "resources"), "MemcachedError"),
    "messaging": _Class(
        "RabbitmqCluster",
        rabbitmq_sizing,
        ("replicas", "resources", "tolerations", f"{_POD_OVERRIDE}.nodeSelector", f"{_POD_OVERRIDE}.priorityClassName"),
        "RabbitMQError",
        "AllReplicasReady",
    ),
}


@dataclass(frozen=True)
class Instance(Place):
    # database, cache or messaging.
    serves: str
    kind: str
    name: str
    declared_at: str
    spec: Manifest


def managed_instances(manifest: Manifest, plane: Layout, sizing: Manifest) -> list[Instance]:
    """One for each namespace that uses a managed block. A shared block that no service uses gives none."""
    found: dict[tuple[str, str, str], Instance] = {}

    def add(place: Place, serves: str, block: Manifest, path: str) -> None:
        if name := value_at(block, "clusterRef.name"):
            known = _CLASSES[serves]
            spec = known.spec(sizing, block)
            instance = Instance(place.cluster, place.namespace, serves, known.kind, name, path, spec)
            found.setdefault((serves, place.namespace, name), instance)

    # Keystone counts even when it is not declared: its child is then preserved, and still uses its database.
    for service in (service for service in plane.services.values() if service.declared or service.name == "keystone"):
        for serves, block in (("database", service.database), ("cache", service.cache)):
            field = f"dedicatedBackingServices.{serves}"
            dedicated = value_at(service.block, field)
            add(service, serves, block, service_path(service.name, field) if dedicated else _shared(serves))
    bus = _shared("messaging")
    add(Place(MANAGEMENT_CLUSTER, plane.namespace), "messaging", block_at(manifest, bus), bus)
    return list(found.values())


def ensure_instance(cluster: Cluster, instance: Instance) -> bool:
    """Tells whether it is ready. One that the plane did not create is used as it is, and never written."""
    known = _CLASSES[instance.serves]
    try:
        live = cluster.get(resource(instance.kind), instance.name, instance.namespace)
        fresh = new_object(instance.kind, instance.namespace, instance.name, spec=instance.spec)
        wanted = placed(cluster, fresh)
        spec = wanted["spec"]
        if live is None:
            live = cluster.create(claimed(cluster, wanted))
        elif "deletionTimestamp" in live["metadata"]:
            return False
        elif owns(cluster, live):
            if instance.serves == "messaging" and spec["replicas"] < live["spec"].get("replicas", 1):
                _recreate_smaller(cluster, live, spec["replicas"])
                return False
            followed = known.followed
            if instance.serves == "database" and spec["replicas"] < live["spec"].get("replicas", 1):
                # Admission fixes the count. Where no webhook ran, a smaller profile would take Galera apart.
                followed = tuple(path for path in followed if path not in ("replicas", "galera.enabled"))
            live = keep_patched(cluster, _follow(cluster, live, spec, followed), fresh)
    except NotServed as error:
        subject = describe(resource(instance.kind), instance.namespace, instance.name)
        raise StepError(f"creating {subject}: {error}", known.error_reason) from None
    except StepError as error:
        error.reason = error.reason or known.error_reason
        raise
    return has_condition(live, known.ready_condition)


def _shared(serves: str) -> str:
    return f"spec.infrastructure.{serves}"


def _recreate_smaller(cluster: Cluster, live: Manifest, replicas: int) -> None:
    """The RabbitMQ operator ignores a lower count, so the next pass creates the broker anew."""
    if not opted_in(cluster.run.cr, "messaging-recreate"):
        raise StepError(
            f"{describe(*address(live))} runs {live['spec']['replicas']} replicas and the ControlPlane asks for"
            f" {replicas}. RabbitMQ can shrink only by being recreated, which loses every queue and message;"
            ' restore the count, or annotate the ControlPlane with c5c3.io/allow-messaging-recreate="true"'
        )
    cluster.delete(live, "Foreground")


def _follow(cluster: Cluster, live: Manifest, wanted: Manifest, paths: tuple[str, ...]) -> Manifest:
    spec = deepcopy(live.get("spec", {}))
    for path in paths:
        value, current = value_at(wanted, path), value_at(spec, path)
        if path == "resources" and live["kind"] == "RabbitmqCluster":
            value, current = value or RABBITMQ_DEFAULT_RESOURCES, current or RABBITMQ_DEFAULT_RESOURCES
        if _normal(value, path == "resources") == _normal(current, path == "resources"):
            continue
        if value is None:
            parent, _, leaf = path.rpartition(".")
            del (value_at(spec, parent) if parent else spec)[leaf]
        else:
            put(spec, path, value)
    if pod := block_at(spec, _POD_OVERRIDE):
        pod.setdefault("containers", [])
    return live if spec == live.get("spec", {}) else cluster.replace(live, {**live, "spec": spec})


def _normal(value: Any, quantities: bool) -> Any:
    """The neighbours' webhooks drop empty values and respell quantities, and neither is drift."""
    if isinstance(value, dict):
        entries = {key: _normal(item, quantities) for key, item in value.items()}
        return {key: item for key, item in entries.items() if item is not None} or None
    if isinstance(value, list):
        return [_normal(item, quantities) for item in value] or None
    return nanos(value) if quantities and is_quantity(value) else value or None
