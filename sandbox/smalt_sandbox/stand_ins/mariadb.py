"""mariadb-operator."""

from dataclasses import dataclass, field

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import secret_data
from .base import NotReady, StandIn, dig, is_true, name_of, namespace_of
from .engine import Engine


@dataclass
class Schemas:
    """Schemas as (namespace, name)."""

    present: set[tuple[str, str]] = field(default_factory=set)
    dropped: list[tuple[str, str]] = field(default_factory=list)
    # What the server takes from each account, by (namespace, name).
    passwords: dict[tuple[str, str], str] = field(default_factory=dict)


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
        return {}


class User(SqlObject):
    """Sets the password when the User changes, and when its Secret does only if that has the label for it."""

    def __init__(self, engine: Engine, schemas: Schemas) -> None:
        super().__init__(engine, "User")
        self._schemas = schemas
        # By UID: the User as it was when its password was last set.
        self._seen: dict[str, list[object]] = {}

    def converge(self, obj: Manifest) -> Manifest:
        fields = super().converge(obj)
        reference = dig(obj, "spec.passwordSecretKeyRef")
        if not reference:
            return fields
        secret = self.read("Secret", namespace_of(obj), reference["name"])
        version = [obj["metadata"].get(part) for part in ("generation", "labels", "annotations")]
        watched = "k8s.mariadb.com/watch" in dig(secret, "metadata.labels", {})
        if watched or self._seen.get(obj["metadata"]["uid"]) != version:
            password = secret_data(secret or {}).get(reference["key"])
            if password is None:
                raise NotReady("Failed", f"Error reading the password from Secret {reference['name']}")
            self._schemas.passwords[_sql_name(obj)] = password
            self._seen[obj["metadata"]["uid"]] = version
        return fields

    def finalize(self, obj: Manifest) -> None:
        self._seen.pop(obj["metadata"]["uid"], None)
        self._schemas.passwords.pop(_sql_name(obj), None)


class Database(SqlObject):
    def __init__(self, engine: Engine, schemas: Schemas) -> None:
        super().__init__(engine, "Database")
        self._schemas = schemas

    def converge(self, obj: Manifest) -> Manifest:
        fields = super().converge(obj)
        self._schemas.present.add(_sql_name(obj))
        return fields

    def finalize(self, obj: Manifest) -> None:
        if dig(obj, "spec.cleanupPolicy", "Delete") == "Delete" and self.server(obj):
            self._schemas.present.discard(_sql_name(obj))
            self._schemas.dropped.append(_sql_name(obj))


def _sql_name(obj: Manifest) -> tuple[str, str]:
    return namespace_of(obj), dig(obj, "spec.name") or name_of(obj)
