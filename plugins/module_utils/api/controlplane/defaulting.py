"""The defaults of a ControlPlane that depend on other fields. The rest are in its schema."""

from copy import deepcopy

from ..admission import Lookup
from ..resources import Manifest, resource
from .fields.plane import DEFINITION
from .paths import block_at, value_at
from .plane import Plane
from .sizing.layers import base_profile, profile_name
from .sizing.profiles import PROFILES, built_in

DATABASE_SIZE = ("replicas", "storageSize")


def default(manifest: Manifest) -> Manifest:
    """A copy with every default but those that need the SizingProfile."""
    plane = Plane(DEFINITION.default(manifest))
    if plane.is_external:
        return plane.manifest
    for _, database, service in plane.instances("database"):
        if not database.get("host"):
            _name_cluster(database, _instance_name(plane, service, "db", shared="openstack-db"))
        if service and "clusterRef" in database and not database.get("credentialsMode"):
            database["credentialsMode"] = "Static"
    for _, cache, service in plane.instances("cache"):
        if not cache.get("servers"):
            _name_cluster(cache, _instance_name(plane, service, "cache", shared="openstack-memcached"))
    messaging = value_at(plane.spec, "infrastructure.messaging")
    if isinstance(messaging, dict) and "secretRef" not in messaging:
        _name_cluster(messaging, "openstack-rabbitmq")
    if not profile_name(plane.manifest):
        _size_databases(plane, None)
    return plane.manifest


def default_from_cluster(manifest: Manifest, lookup: Lookup) -> Manifest:
    """A copy whose databases are sized by its SizingProfile. A missing profile is left for validation to report."""
    plane = Plane(deepcopy(manifest))
    name = profile_name(manifest)
    unsized = any(not database.get(key) for _, database, _ in plane.instances("database") for key in DATABASE_SIZE)
    if name and unsized and not plane.is_external and (profile := lookup.get(resource("SizingProfile"), name)):
        _size_databases(plane, profile)
    return plane.manifest


def _instance_name(plane: Plane, service: str, suffix: str, shared: str) -> str:
    if not service:
        return shared
    # With generateName there is no name yet. The next write, or the pass, fills this in.
    return f"{plane.name}-{service}-{suffix}" if plane.name else ""


def _name_cluster(instance: Manifest, name: str) -> None:
    if name and isinstance(instance.setdefault("clusterRef", {}), dict) and not instance["clusterRef"].get("name"):
        instance["clusterRef"]["name"] = name


def _size_databases(plane: Plane, profile: Manifest | None) -> None:
    base = base_profile(plane.manifest, profile)
    if base not in PROFILES:
        return
    # Not `resolve`: the sizing has not been checked yet, and only these two plain values matter.
    layers = (block_at(plane.spec, "sizing.database"), block_at(profile, "spec.database"), built_in(base)["database"])
    for _, database, _ in plane.instances("database"):
        for key in DATABASE_SIZE:
            if database.get(key) in (None, ""):
                database[key] = next(layer[key] for layer in layers if layer.get(key))
