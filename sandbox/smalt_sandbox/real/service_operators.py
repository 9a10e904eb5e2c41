"""What the service operators' stand-ins do besides, where the databases and Keystone are real."""

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

import pymysql

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest

from ..api import Api, manifest
from ..stand_ins.base import NotReady, dig, is_true, name_of, namespace_of, owned_by
from ..stand_ins.engine import Engine
from ..stand_ins.mariadb import Schemas
from ..stand_ins.services import KeystoneOperator, Nova, Service
from .keystone_server import database_url
from .keystones import RealKeystones
from .mariadb_operator import MariaDBs


class Login(NamedTuple):
    address: str
    user: str
    password: str
    schema: str


class RealService(Service):
    """Asks for its schemas, and is ready only once the delivered logins open them."""

    mariadbs: MariaDBs

    def converge(self, obj: Manifest) -> Manifest:
        blocks = {"database": name_of(obj), "apiDatabase": f"{name_of(obj)}-api"}
        for block, name in blocks.items():
            if dig(obj, f"spec.{block}.clusterRef"):
                self.use(obj, self._provision(obj, obj["spec"][block], name))
        return super().converge(obj)

    def use(self, obj: Manifest, login: Login) -> None:
        try:
            pymysql.connect(host=login.address, user=login.user, password=login.password, database=login.schema).close()
        except pymysql.OperationalError as error:
            self.engine.again_in(1)
            raise NotReady("DBSyncFailed", str(error)) from error

    def _provision(self, obj: Manifest, database: Manifest, name: str) -> Login:
        namespace, server, schema = namespace_of(obj), database["clusterRef"]["name"], database["database"]
        secret = self.read_secret(namespace, database["secretRef"]["name"])
        if "password" not in secret:
            raise NotReady("WaitingForDBCredentials", "Waiting for the database login")
        wanted: dict[str, Manifest] = {"Database": {"name": schema}}
        dynamic = database.get("credentialsMode") == "Dynamic"
        if not dynamic:
            wanted["User"] = {"passwordSecretKeyRef": {"name": database["secretRef"]["name"], "key": "password"}}
            wanted["Grant"] = {"privileges": ["ALL PRIVILEGES"], "database": schema, "table": "*", "username": name}
        for kind, spec in wanted.items():
            spec["mariaDbRef"] = {"name": server}
            if not (child := self.read(kind, namespace, name)):
                self.api.create(manifest(kind, namespace, name, metadata=owned_by(obj), spec=spec))
            if not is_true(child):
                raise NotReady("WaitingForDatabase", f"{kind} {name} is not ready")
        address = self.mariadbs.servers[namespace, server].address
        return Login(address, secret["username"] if dynamic else name, secret["password"], schema)


class RealNova(RealService, Nova):
    pass


class RealKeystoneOperator(RealService, KeystoneOperator):
    def __init__(self, engine: Engine, target_clusters: Mapping[str, Api], keystones: RealKeystones) -> None:
        KeystoneOperator.__init__(self, engine, target_clusters, cast(Any, keystones), Schemas())
        self._real = keystones

    def database_of(self, obj: Manifest) -> str:
        """A real Keystone finds its rows by itself."""
        return ""

    def use(self, obj: Manifest, login: Login) -> None:
        super().use(obj, login)
        self._real.databases[f"{name_of(obj)}.{namespace_of(obj)}.svc"] = database_url(*login)
