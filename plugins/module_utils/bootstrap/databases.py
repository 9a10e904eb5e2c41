"""The database engine's connection and role for each dynamic login."""

import hashlib
import re
from collections.abc import Iterator, Sequence

from ..api.resources import Manifest
from ..kube.errors import StepError
from .changes import Change, plain_write, write_right
from .clusters import Clusters
from .roots import NotYet, Root, root_of
from .server import Refused, Server

_PLUGIN = "mysql-database-plugin"
_ADDRESS = re.compile(
    r"(?:(?P<namespace>[a-z0-9-]+)=)?(?P<address>(?:[\w.-]+|\[[0-9a-fA-F:]+\]):(?P<port>\d{1,5}))", re.ASCII
)
# OpenBao keeps a connection's unknown settings, and never shows its password. This tells when the Secret has another.
_PASSWORD_CHECK = "smalt_password_check"
_OPTION = "--database-address (smalt_database_address)"


def addresses_by_namespace(given: Sequence[str], namespaces: Sequence[str]) -> dict[str, str]:
    """From `[NAMESPACE=]HOST:PORT`. Each namespace has a MariaDB of its own."""
    found: dict[str, str] = {}
    for text in given:
        parts = _ADDRESS.fullmatch(text)
        if not parts or not 0 < int(parts["port"]) < 2**16:
            raise StepError(f"{_OPTION} takes HOST:PORT or NAMESPACE=HOST:PORT")
        name = parts["namespace"] or ""
        if name and name not in namespaces:
            raise StepError(f"{_OPTION} names the namespace {name}, where no service has a dynamic login")
        if found.setdefault(name, parts["address"]) != parts["address"]:
            raise StepError(f"{_OPTION} gives two addresses for one database")
    rest = [name for name in namespaces if name not in found]
    if "" in found and len(rest) > 1:
        raise StepError(f"{' and '.join(rest)} each have a MariaDB; give {_OPTION} as NAMESPACE=HOST:PORT for each")
    return found | dict.fromkeys(rest, found[""]) if "" in found else found


def database_changes(
    server: Server,
    clusters: Clusters,
    databases: Sequence[Manifest],
    addresses: Sequence[str],
    lease: Manifest,
    deferred: list[str],
) -> Iterator[Change]:
    """Adds to `deferred` why a database cannot be registered yet."""
    given = addresses_by_namespace(addresses, [database["namespace"] for database in databases])
    for database in databases:
        name, namespace = database["name"], database["namespace"]
        if database["cluster"] and namespace not in given:
            raise StepError(
                f"MariaDB {namespace}/{name} is on the cluster {database['cluster']};"
                f" say where OpenBao reaches it with {_OPTION}, as {namespace}=HOST:PORT"
            )
        try:
            root = root_of(clusters, database)
        except NotYet as reason:
            deferred.append(str(reason))
            continue
        address = given.get(namespace, f"{name}.{namespace}.svc:{root.port}")
        for login in database["logins"]:
            yield _connection(server, login, address, root, _check(root.password, f"{namespace}/{name}"))
            path = f"{login['mount']}/roles/{login['name']}"
            yield plain_write(server, f"role {path}", path, _role(login, lease), server.read(path))


def _check(password: str, salt: str) -> str:
    return hashlib.pbkdf2_hmac("sha256", password.encode(), salt.encode(), 20_000).hex()[:16]


def _connection(server: Server, login: Manifest, address: str, root: Root, check: str) -> Change:
    path = f"{login['mount']}/config/{login['name']}"
    wanted = {
        "plugin_name": _PLUGIN,
        "connection_url": "{{username}}:{{password}}@tcp(" + address + ")/",
        "username": "root",
        "allowed_roles": [login["name"]],
    }

    def write() -> None:
        hidden = {"password": root.password, _PASSWORD_CHECK: check}
        try:
            server.write(path, {**wanted, **hidden, "verify_connection": root.running})
        except Refused as error:
            if "error verifying" not in str(error):
                raise
            raise StepError(f"{error}; check {root.source}, or say where the database is with {_OPTION}") from None

    ours, before = f"that of {root.source}", None
    if stored := server.read(path):
        settings = {**stored["connection_details"], **stored}
        # Of another tool's connection nothing is known, but that it cannot hold a password that is yet to be made.
        same = settings.get(_PASSWORD_CHECK, "" if root.prerequisites else check) == check
        before = {name: settings.get(name) for name in wanted} | {"password": ours if same else "another"}
    rights = {path: [write_right(stored)]}
    return Change(
        f"connection {path}", before, {**wanted, "password": ours}, write, rights, prerequisites=root.prerequisites
    )


def _role(login: Manifest, lease: Manifest) -> Manifest:
    user = "'{{name}}'@'%'"
    # In a grant, a bare underscore matches any character.
    schemas = [schema.replace("_", r"\_") for schema in login["schemas"]]
    grants = [f"GRANT ALL PRIVILEGES ON `{schema}`.* TO {user};" for schema in schemas]
    return {
        "db_name": login["name"],
        "creation_statements": [" ".join(["CREATE USER " + user + " IDENTIFIED BY '{{password}}';", *grants])],
        "revocation_statements": [f"DROP USER IF EXISTS {user};"],
        "default_ttl": lease["seconds"],
        "max_ttl": lease["max_seconds"],
    }
