"""Stand-ins for the operators of MariaDB, OVN and External Secrets. The first two act on the real servers."""

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from smalt_sandbox import Api
from smalt_sandbox.stand_ins.base import StandIn, dig, name_of, namespace_of
from smalt_sandbox.stand_ins.engine import Engine
from smalt_sandbox.stand_ins.mariadb import SqlObject

from .services import NAMESPACE, Services


class _RealSql(SqlObject):
    def __init__(self, engine: Engine, kind: str, services: Services) -> None:
        super().__init__(engine, kind)
        self._sql = services.sql

    def converge(self, obj: Manifest) -> Manifest:
        fields = super().converge(obj)
        self._sql(self._statements(obj)[0])
        return fields

    def finalize(self, obj: Manifest) -> None:
        if dig(obj, "spec.cleanupPolicy", "Delete") == "Delete":
            self._sql(self._statements(obj)[1])

    def _statements(self, obj: Manifest) -> tuple[str, str]:
        """The one that makes the object, and the one that removes it."""
        spec = obj["spec"]
        if self.kind == "Database":
            options = f"CHARACTER SET {spec['characterSet']} COLLATE {spec['collate']}"
            return f"CREATE DATABASE IF NOT EXISTS `{spec['name']}` {options}", f"DROP DATABASE `{spec['name']}`"
        if self.kind == "Grant":
            what = f"{', '.join(spec['privileges'])} ON `{spec['database']}`.{spec['table']}"
            return f"GRANT {what} TO `{spec['username']}`", "DO 'the grant goes with its user'"
        user, source = name_of(obj), spec["passwordSecretKeyRef"]
        password = self.read_secret(namespace_of(obj), source["name"])[source["key"]]
        options = f"IDENTIFIED BY '{password}' REQUIRE X509 WITH MAX_USER_CONNECTIONS {spec['maxUserConnections']}"
        return f"CREATE USER IF NOT EXISTS `{user}`; ALTER USER `{user}` {options}", f"DROP USER IF EXISTS `{user}`"


class _OvnCentral(StandIn):
    """Every OVNCentral stands for the one pair of databases."""

    kind = "OVNCentral"
    status_has_generation = True

    def converge(self, obj: Manifest) -> Manifest:
        service = dig(self.read("Service", NAMESPACE, name_of(obj)), "spec")
        return {"clientSecretName": f"{name_of(obj)}-client"} | {
            port["name"]: {"internalDbAddress": f"ssl:{service['clusterIP']}:{port['port']}"}
            for port in service["ports"]
        }


class _OvnChassis(StandIn):
    """It starts no pod: the scenario does, once the agent waits for it."""

    kind = "OVNChassis"
    status_has_generation = True

    def converge(self, obj: Manifest) -> Manifest:
        return {"clientSecretName": f"{dig(obj, 'spec.centralRef.name')}-client"}


def start_neighbours(api: Api, services: Services) -> None:
    engine = Engine(api)
    stand_ins = [
        StandIn(engine, "ClusterSecretStore"),
        StandIn(engine, "MariaDB"),
        *(_RealSql(engine, kind, services) for kind in ("Database", "User", "Grant")),
        _OvnCentral(engine),
        _OvnChassis(engine),
    ]
    engine.start(stand_ins, also_watch=["Secret"])
