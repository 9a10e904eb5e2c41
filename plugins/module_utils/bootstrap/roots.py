"""MariaDB's root login. Where the MariaDB is yet to come, its Secret is made first, and mariadb-operator takes it."""

from dataclasses import dataclass, field

from ..api.controlplane.paths import block_at
from ..api.resources import Manifest
from ..controlplane.identity.passwords import new_secret
from ..controlplane.namespaces import marks_of, recorded_uid
from ..controlplane.openbao_access import new_object
from ..converge.connection import Ref
from ..credentials.values import values_of
from ..engine.overlay import has_labels
from ..engine.ownership import spanning_labels
from ..kube.client import Client
from ..kube.conditions import has_condition
from ..kube.errors import StepError
from .changes import Change
from .clusters import Clusters
from .objects import creation, encoded, live_twin, title

_DEFAULT_PORT = 3306


class NotYet(Exception):
    """Only the plane can take the next step."""


@dataclass(frozen=True)
class Root:
    password: str = field(repr=False)
    # As messages name the Secret.
    source: str
    port: int
    # Whether the MariaDB is Ready, so that OpenBao can try the login.
    running: bool
    prerequisites: list[Change]


def root_of(clusters: Clusters, database: Manifest) -> Root:
    """`database` has `plane`, `cluster`, `namespace`, `managed_namespace` and the MariaDB's `name`."""
    cluster, namespace = database["cluster"], database["namespace"]
    client = clusters.client(cluster, database["plane"])
    prerequisites = _namespace(clusters, client, database)

    def both(like: Manifest) -> tuple[Manifest | None, Manifest | None]:
        return live_twin(client, like, cluster), None if cluster else clusters.in_files(like)

    named = new_object("MariaDB", namespace, database["name"])
    mariadb, coming = both(named)
    spec = block_at(mariadb or coming, "spec")
    if spec.get("rootEmptyPassword"):
        raise StepError(f"{title(named, cluster)} has no root password; give it one, or use credentialsMode: Static")
    default = {"name": f"{database['name']}-root", "key": "password", "generate": True}
    reference = block_at(spec, "rootPasswordSecretKeyRef") or default
    key = str(reference.get("key") or default["key"])
    wanted = new_object("Secret", namespace, str(reference.get("name") or default["name"]), type="Opaque")
    source = title(wanted, cluster)
    secret, supplied = both(wanted)
    if secret and supplied and values_of(secret).get(key) != values_of(supplied).get(key):
        raise StepError(f"the files would change the root password in {source}; apply that Secret first")
    if secret is None:
        # A database that exists may have been given a password already, and a new one would not be it.
        if not supplied and (mariadb or not reference.get("generate")):
            raise StepError(f"{source}, the root password of {title(named)}, is missing; create or restore it")
        secret = supplied or {**wanted, "data": encoded({key: new_secret()})}
        prerequisites.append(creation(client, secret, cluster))
    try:
        password = values_of(secret).get(key, b"").decode()
    except UnicodeDecodeError:
        password = ""
    if not password:
        raise StepError(f"{source} has no text under the key {key}; put MariaDB's root password there")
    return Root(password, source, spec.get("port") or _DEFAULT_PORT, has_condition(mariadb), prerequisites)


def _namespace(clusters: Clusters, client: Client, database: Manifest) -> list[Change]:
    """A plane uses a Managed namespace only if that has its labels and, on a target cluster, its UID."""
    cluster, managed, plane = database["cluster"], database["managed_namespace"], database["plane"]
    wanted = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": database["namespace"]}}
    subject, owner = title(wanted, cluster), Ref("ControlPlane", plane["namespace"], plane["name"])
    labels = spanning_labels({"kind": owner.kind, "metadata": plane})
    live = live_twin(client, wanted, cluster)
    found = live or (None if cluster else clusters.in_files(wanted))
    if found is None and not managed:
        raise StepError(f"{subject} does not exist; create it" + ("" if cluster else ", or add it to the file"))
    if found is None and cluster:
        raise NotYet(f"{subject} is for {owner} to create")
    if found is None:
        wanted["metadata"] = {
            "name": database["namespace"],
            "labels": {"app.kubernetes.io/managed-by": "c5c3-operator", **labels},
        }
        return [creation(client, wanted)]
    if "deletionTimestamp" in found["metadata"]:
        raise StepError(f"{subject} is being deleted; wait until it is gone")
    if managed and not (has_labels(found, labels) and (not cluster or _has_uid_of(clusters, found, owner))):
        raise StepError(f"{subject} does not belong to {owner}; name another, or set its lifecycle to External")
    return [] if live else [creation(client, found)]


def _has_uid_of(clusters: Clusters, namespace: Manifest, plane: Ref) -> bool:
    stored = clusters.connection.read(plane)
    twin = live_twin(clusters.connection.client, namespace, "")
    return stored is not None and recorded_uid(namespace) in marks_of(stored, twin)
