"""The SQLAlchemy URL of a service's database, derived into a Secret."""

import ipaddress
import re

from ..api.resources import Manifest, resource
from ..engine.cluster import Cluster
from ..engine.ownership import controller_of, owns
from ..kube.errors import StepError, Wait
from ..kube.intervals import SECRET_POLLING
from .keyed_digests import keyed_digest
from .values import SECRET, user_info, values_of, write_secret

DEFAULT_PORT = 3306
_ACCEPTED_ADDRESS = "smalt/database-address"
_PLANE_LABEL = "c5c3.io/controlplane-name"
_ADDRESS_IN_URL = re.compile(rb"@([\w.:\[\]-]+:\d+/\w+)(?:\?[^@]*)?\Z")


def uses_tls(database: Manifest) -> bool:
    return database.get("tls", {}).get("mode", "") not in ("", "disabled")


def url_host(host: str) -> str:
    try:
        return f"[{host}]" if ipaddress.ip_address(host).version == 6 else host
    except ValueError:
        return host


def schema_address(database: Manifest, namespace: str) -> str:
    """A schema as `host:port/name`."""
    host = f"{database['clusterRef']['name']}.{namespace}.svc" if "clusterRef" in database else database["host"]
    return f"{url_host(host)}:{database.get('port') or DEFAULT_PORT}/{database['database']}"


def connection_url(database: Manifest, namespace: str, user: str | bytes, password: bytes, tls_directory: str) -> str:
    query = {"charset": "utf8"}
    if uses_tls(database):
        files = {"ssl_ca": "ca.crt", "ssl_cert": "tls.crt", "ssl_key": "tls.key"}
        query |= {key: f"{tls_directory.rstrip('/')}/{file}" for key, file in files.items()}
        # Given a CA, PyMySQL verifies the chain and the host name. With ssl_verify_cert or ssl_verify_identity in the
        # URL it would drop the three files, which SQLAlchemy hands over in another argument.
        if database["tls"]["mode"] == "verify-ca":
            query["ssl_check_hostname"] = "false"
    options = "&".join(f"{key}={value}" for key, value in sorted(query.items()))
    return f"mysql+pymysql://{user_info(user, password)}@{schema_address(database, namespace)}?{options}"


def derive_connection_secret(cluster: Cluster, name: str, database: Manifest, tls_directory: str) -> str:
    """Returns the URL's digest."""
    run, source_name = cluster.run, database["secretRef"]["name"]
    subject = f"Upstream database credentials Secret {run.namespace}/{source_name}"
    source = cluster.get(SECRET, source_name)
    if source is None:
        raise Wait("WaitingForDBCredentials", f"{subject} not found", SECRET_POLLING)
    values = values_of(source)
    # In managed Static mode the MariaDB User is named after the resource.
    own_user = "clusterRef" in database and database.get("credentialsMode") != "Dynamic"
    for key in ("password",) if own_user else ("username", "password"):
        if not values.get(key):
            raise Wait("WaitingForDBCredentials", f'{subject} missing key "{key}"', SECRET_POLLING)
    if database == run.cr["spec"].get("database"):
        if "clusterRef" in database:
            _require_same_schema(cluster, database)
        _require_same_address(cluster, name, database)
    user = run.name if own_user else values["username"]
    url = connection_url(database, run.namespace, user, values["password"], tls_directory)
    write_secret(cluster, name, {"connection": url}, sources=[source])
    return keyed_digest(cluster, url)


def _require_same_schema(cluster: Cluster, database: Manifest) -> None:
    """The MariaDB operator refuses to move a Database, and by then a pod that restarts would have the new URL."""
    name = cluster.run.name
    live = cluster.get(resource("Database"), name)
    if live is None or not owns(cluster, live) or "deletionTimestamp" in live["metadata"]:
        return
    server, schema = live["spec"]["mariaDbRef"].get("name"), live["spec"].get("name") or name
    if (server, schema) != (database["clusterRef"]["name"], database["database"]):
        fate = "stays" if live["spec"].get("cleanupPolicy") == "Skip" else "is then DROPPED"
        raise StepError(
            f'spec.database names another server or schema, but the Database {name} holds "{schema}" on MariaDB'
            f' "{server}" and cannot move. Set it back; or, to go on without its data, delete the Database, User and'
            f" Grant {name}. The old schema {fate}",
            "DatabaseChangeRejected",
            event="Warning",
        )


def _require_same_address(cluster: Cluster, secret: str, database: Manifest) -> None:
    """db-sync would fill an empty schema without complaint, and the service would come up without its data."""
    run, wanted = cluster.run, schema_address(database, cluster.run.namespace)
    live = cluster.get(SECRET, secret)
    found = _ADDRESS_IN_URL.search(values_of(live).get("connection", b"")) if live and owns(cluster, live) else None
    used = found[1].decode() if found else wanted
    if wanted in (used, run.cr["metadata"].get("annotations", {}).get(_ACCEPTED_ADDRESS)):
        return
    # The Database guards a move between managed servers, and a plane guards its own services.
    is_managed = "clusterRef" in database and f".{run.namespace}.svc:" in used
    has_plane = (controller_of(run.cr) or {}).get("kind") == "ControlPlane" or _PLANE_LABEL in run.cr["metadata"].get(
        "labels", {}
    )
    # Until the first db-sync has succeeded there is no Deployment, and a mistyped address may be corrected.
    if not (is_managed or has_plane) and cluster.get(resource("Deployment"), run.name):
        raise StepError(
            f"spec.database names {wanted}, but the data is at {used}. Set it back; or, once the data is there too,"
            f" annotate the {run.cr['kind']} with {_ACCEPTED_ADDRESS}={wanted}",
            "DatabaseChangeRejected",
            event="Warning",
        )
