"""What may not change once a ControlPlane exists, because its data or its children would be left behind."""

from ...admission import Lookup, LookupFailed, Review
from ...resources import Manifest, resource
from ...services import SERVICES
from ..defaulting import DATABASE_SIZE
from ..paths import block_at, value_at
from ..plane import Plane, service_path
from ..sizing.layers import profile_name
from .backing import BUS
from .upgrades import check_release_change

# What a stored database counts as having when neither it nor a SizingProfile gives a size.
_UNSET_SIZE = {"replicas": 3, "storageSize": "100Gi"}
_PLACING = ("dedicatedBackingServices.database", "namespace", "targetClusterRef")
_STORE = service_path("barbican", "secretStore")


def _server(database: object) -> tuple[object, object]:
    return value_at(database, "clusterRef.name"), value_at(database, "host")


class Update:
    """Compares a plane with the stored one. Both have their defaults; offline, not those from a SizingProfile."""

    def __init__(self, review: Review, plane: Plane, old: Plane, lookup: Lookup | None) -> None:
        self.review, self.plane, self.old, self.lookup = review, plane, old, lookup
        self.offline = lookup is None

    def check(self) -> None:
        check_release_change(self.review, self.plane, self.old, self.lookup)
        if self.plane.is_external != self.old.is_external:
            message = "mode is immutable; to move into or out of External, create a new ControlPlane"
            self.review.refuse(service_path("keystone", "mode"), message)
        self._keep_values("spec", "region", "korc.adminCredential.cloudCredentialsRef.secretName")
        self._keep_presence("spec.infrastructure")
        self._check_backing_services()
        for service in SERVICES:
            if self.old.knows(service):
                self._check_known_service(service)
            else:
                self._check_added_service(service)
        self._check_secret_store()
        self._warn_of_dropped_backends()

    def _both(self, path: str) -> tuple[object, object]:
        return value_at(self.plane.manifest, path), value_at(self.old.manifest, path)

    def _keep_values(self, parent: str, *fields: str) -> None:
        for field in fields:
            new, old = self._both(f"{parent}.{field}")
            if (new or "") != (old or ""):
                was = f'is "{old}"' if old else "is unset"
                self.review.refuse(f"{parent}.{field}", f"{field.rpartition('.')[2]} is immutable, and {was}")

    def _keep_presence(self, path: str) -> bool:
        """True when both planes have the block."""
        new, old = self._both(path)
        if (new is None) != (old is None):
            self.review.refuse(path, f"is immutable, and cannot be {'removed' if new is None else 'added'}")
        return new is not None and old is not None

    def _keep_source(self, path: str) -> bool:
        """True when the backing service stays managed, or stays one that exists elsewhere."""
        new, old = self._both(f"{path}.clusterRef")
        if (new is None) != (old is None):
            self.review.refuse(path, "cannot change between a managed cluster (clusterRef) and an existing server")
            return False
        self._keep_values(path, "clusterRef.name")
        return True

    def _check_backing_services(self) -> None:
        for path, database, service in self.plane.instances("database"):
            if value_at(self.old.manifest, path) is None:
                if service and "clusterRef" in database:
                    self._require_size(path, database)
            elif self._keep_source(path):
                self._keep_values(path, "database")
                self._keep_size(path, database)
                self._warn_of_new_address(path, database)
        for path, _, _ in self.plane.instances("cache"):
            if value_at(self.old.manifest, path) is not None:
                self._keep_source(path)
        if value_at(self.old.manifest, BUS) is not None and self._keep_presence(BUS):
            self._keep_source(BUS)

    def _warn_of_new_address(self, path: str, database: Manifest) -> None:
        """It is admitted, since the data may have moved too."""
        stored = block_at(self.old.manifest, path)
        for key, unset in (("host", ""), ("port", 3306)) if "host" in database else ():
            if database.get(key, unset) != stored.get(key, unset):
                advice = "once the data is at the new address, remove the annotation smalt/immutable-fields"
                self.review.warn(f"{path}.{key}", f"the plane stops at this change; {advice}")

    def _keep_size(self, path: str, database: Manifest) -> None:
        stored = block_at(self.old.manifest, path)
        for key, unset in _UNSET_SIZE.items():
            if self.offline and (key not in database or key not in stored):
                self.review.skip(f"{path}.{key}", "must not change, and depends on the SizingProfile")
            elif key in stored or database.get(key, unset) != unset:
                self._keep_values(path, key)

    def _require_size(self, path: str, database: Manifest) -> None:
        profile = f'the SizingProfile "{profile_name(self.plane.manifest)}"'
        for key in DATABASE_SIZE:
            if key not in database and self.offline:
                self.review.skip(f"{path}.{key}", f"{profile} must exist to supply it")
            elif key not in database:
                self.review.refuse(f"{path}.{key}", f"{key} must be set, since {profile} was not found", "Required")

    def _check_known_service(self, service: str) -> None:
        dedicated = service_path(service, "dedicatedBackingServices")
        if self._keep_presence(dedicated):
            self._keep_presence(f"{dedicated}.database")
            self._keep_presence(f"{dedicated}.cache")
        for block, fields in (("namespace", ("name", "lifecycle")), ("targetClusterRef", ("name",))):
            if self._keep_presence(service_path(service, block)):
                self._keep_values(service_path(service, block), *fields)

    def _check_added_service(self, service: str) -> None:
        """A service that was dropped without its opt-in still runs beside the plane, on the database that it had."""
        paths = [service_path(service, block) for block in _PLACING]
        paths = [path for path in paths if value_at(self.plane.manifest, path)]
        if not paths or self.lookup is None:
            return
        kind, name = SERVICES[service].kind, f"{self.plane.name}-{service}"
        try:
            child = self.lookup.get(resource(kind), name, self.plane.namespace)
        except LookupFailed as error:
            self.review.skip(paths[0], f"whether the {kind} {name} is preserved beside the plane: {error}")
            return
        owners = [owner["uid"] for owner in value_at(child, "metadata.ownerReferences") or ()]
        for path in paths if value_at(self.old.manifest, "metadata.uid") in owners else ():
            wanted = value_at(self.plane.manifest, path)
            if path.endswith(".database") and _server(wanted) == _server(value_at(child, "spec.database")):
                continue
            self.review.refuse(
                path,
                f"cannot be added while the {kind} {self.plane.namespace}/{name} is preserved; to delete it first,"
                f' annotate the ControlPlane with c5c3.io/allow-{service}-deletion="true"',
            )

    def _check_secret_store(self) -> None:
        if "barbican" not in self.plane.services or not self.old.knows("barbican"):
            return
        new, old = self._both(f"{_STORE}.external")
        if "barbican" not in self.old.services:
            message = (
                "barbican is still listed in status.services, and its former store is unknown; wait until it is gone"
            )
            self.review.refuse(_STORE, message)
        elif (new is None) != (old is None):
            self.review.refuse(_STORE, "cannot change between dedicated and external: stored secrets would be lost")
        else:
            self._keep_values(f"{_STORE}.external", "url", "namespace", "kvMountpoint")

    def _warn_of_dropped_backends(self) -> None:
        if "cinder" not in self.plane.services:
            return
        new, old = self.plane.service("cinder"), self.old.service("cinder")
        kept = {backend.get("name") for backend in new.get("backends", [])}
        for backend in old.get("backends", []):
            if backend.get("name") not in kept:
                self._warn_of_dropped("backends", backend, "volumes")
        backup, former = block_at(new, "backupBackend"), block_at(old, "backupBackend")
        if former and all(backup.get(key) != former.get(key) for key in ("name", "type")):
            self._warn_of_dropped("backupBackend", former, "backups")

    def _warn_of_dropped(self, field: str, backend: Manifest, data: str) -> None:
        self.review.warn(
            service_path("cinder", field),
            f'dropping the {backend.get("type")} backend "{backend.get("name")}" leaves its {data} unserved '
            "until it is added again with the same name and type",
        )
