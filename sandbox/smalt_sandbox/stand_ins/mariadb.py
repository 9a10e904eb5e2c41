"""mariadb-operator."""

from dataclasses import dataclass, field

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from .base import NotReady, StandIn, dig, is_true, name_of, namespace_of
from .engine import Engine


@dataclass
class Schemas:
    """Schemas as (namespace, name)."""

    present: set[tuple[str, str]] = field(default_factory=set)
    dropped: list[tuple[str, str]] = field(default_factory=list)


class SqlObject(StandIn):
    """A Database, User or Grant."""

    ready_reason = "Created"

    def __init__(self, engine: Engine, kind: str) -> None:
        super().__init__(engine, kind)
        self.finalizer = f"{kind.lower()}.k8s.mariadb.com/finalizer"

    def server(self, obj: Manifest) -> Manifest | None:
        namespace = dig(obj, "spec.mariaDbRef.namespace") or namespace_of(obj)
        return self.read("MariaDB", namespace, dig(obj, "spec.mariaDbRef.name", ""))

    def converge(self, obj: Manifest) -> Manifest:
        # The real operator notices a later outage only on its slow resync.
        if is_true(obj):
            return {}
        if not is_true(self.server(obj)):
            raise NotReady("Failed", "MariaDB not ready")
        reference = dig(obj, "spec.passwordSecretKeyRef")
        if reference and reference["key"] not in self.read_secret(namespace_of(obj), reference["name"]):
            raise NotReady("Failed", f"Error reading the password from Secret {reference['name']}")
        return {}


class Database(SqlObject):
    def __init__(self, engine: Engine, schemas: Schemas) -> None:
        super().__init__(engine, "Database")
        self._schemas = schemas

    def converge(self, obj: Manifest) -> Manifest:
        fields = super().converge(obj)
        self._schemas.present.add(_schema(obj))
        return fields

    def finalize(self, obj: Manifest) -> None:
        if dig(obj, "spec.cleanupPolicy", "Delete") == "Delete" and self.server(obj):
            self._schemas.present.discard(_schema(obj))
            self._schemas.dropped.append(_schema(obj))


def _schema(database: Manifest) -> tuple[str, str]:
    return namespace_of(database), dig(database, "spec.name") or name_of(database)
