"""A stand-in for mariadb-operator that starts real servers, and runs real statements on them."""

import secrets

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..processes import Processes
from ..stand_ins.base import NotReady, StandIn, dig, name_of, namespace_of
from ..stand_ins.engine import Engine
from ..stand_ins.mariadb import Schemas
from .mariadb_server import MariaDBServer, quoted
from .network import Hosts
from .programs import Programs


class MariaDBs(StandIn):
    """Like its volume, a server outlives its object. It ends with the namespace."""

    kind = "MariaDB"

    def __init__(self, engine: Engine, programs: Programs, processes: Processes, hosts: Hosts) -> None:
        super().__init__(engine)
        self._programs = programs
        self._processes = processes
        self._hosts = hosts
        # By namespace and name.
        self.servers: dict[tuple[str, str], MariaDBServer] = {}

    def converge(self, obj: Manifest) -> Manifest:
        namespace, name = namespace_of(obj), name_of(obj)
        if not (reference := dig(obj, "spec.rootPasswordSecretKeyRef")):
            reference = {"name": f"{name}-root", "key": "password", "generate": True}
            self.write(obj, {"spec": {"rootPasswordSecretKeyRef": reference}})
        if reference.get("generate"):
            self.create_secret(obj, reference["name"], {reference["key"]: secrets.token_urlsafe(12)})
        if not (password := self.read_secret(namespace, reference["name"]).get(reference["key"])):
            raise NotReady("Failed", f"Error reading the root password from Secret {reference['name']}")
        if (namespace, name) not in self.servers:
            server = self.servers[namespace, name] = MariaDBServer(self._programs, self._processes, password)
            self._hosts.add(f"{name}.{namespace}.svc", server.address)
        return {}

    def forget(self, namespace: str) -> None:
        for key in [key for key in self.servers if key[0] == namespace]:
            self.servers.pop(key).stop()


class RealSql(StandIn):
    """A Database, User or Grant. The usual stand-in decides when it is ready, and this one then does the work."""

    def __init__(self, usual: StandIn, schemas: Schemas, mariadbs: MariaDBs) -> None:
        super().__init__(usual.engine, usual.kind)
        self.finalizer, self.ready_reason = usual.finalizer, usual.ready_reason
        self._usual = usual
        self._schemas = schemas
        self._mariadbs = mariadbs

    def converge(self, obj: Manifest) -> Manifest:
        fields = self._usual.converge(obj)
        if not (server := self._server(obj)):
            raise NotReady("Failed", "MariaDB not ready")
        spec, name = obj["spec"], dig(obj, "spec.name") or name_of(obj)
        if self.kind == "Database":
            collation = (spec.get("characterSet", "utf8"), spec.get("collate", "utf8_general_ci"))
            server.run(f"CREATE DATABASE IF NOT EXISTS {_escaped(name)} CHARACTER SET %s COLLATE %s", *collation)
        elif self.kind == "User":
            password = self._schemas.passwords.get((namespace_of(obj), name), "")
            server.run("CREATE USER IF NOT EXISTS %s@%s", name, spec.get("host", "%"))
            server.run("ALTER USER %s@%s IDENTIFIED BY %s", name, spec.get("host", "%"), password)
        else:
            parts = (spec.get(part, "*") for part in ("database", "table"))
            scope = ".".join(part if part == "*" else _escaped(part) for part in parts)
            account = (spec["username"], spec.get("host", "%"))
            if not server.run("SELECT 1 FROM mysql.user WHERE User = %s AND Host = %s", *account):
                self.engine.again_in(1)
                raise NotReady("Failed", f"User {account[0]} does not exist")
            server.run(f"GRANT {', '.join(spec['privileges'])} ON {scope} TO %s@%s", *account)
        return fields

    def finalize(self, obj: Manifest) -> None:
        self._usual.finalize(obj)
        server, name = self._server(obj), dig(obj, "spec.name") or name_of(obj)
        if server and dig(obj, "spec.cleanupPolicy", "Delete") == "Delete":
            if self.kind == "Database":
                server.run(f"DROP DATABASE IF EXISTS {quoted(name)}")
            elif self.kind == "User":
                server.run("DROP USER IF EXISTS %s@%s", name, dig(obj, "spec.host", "%"))

    def _server(self, obj: Manifest) -> MariaDBServer | None:
        key = (dig(obj, "spec.mariaDbRef.namespace") or namespace_of(obj), dig(obj, "spec.mariaDbRef.name", ""))
        return self._mariadbs.servers.get(key) if self.read("MariaDB", *key) else None


def _escaped(identifier: str) -> str:
    """For a statement that has placeholders."""
    return quoted(identifier).replace("%", "%%")
