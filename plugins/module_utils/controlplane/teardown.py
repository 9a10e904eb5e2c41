"""Deleting a group of a ControlPlane's belongings, and letting go of those that their operators never release."""

from collections.abc import Sequence

from ..api.controlplane.paths import value_at
from ..api.resources import Manifest, resource
from ..credentials.korc.objects import DETACH
from ..credentials.korc.releasing import KORCS, release_from
from ..credentials.korc.taking_over import is_taking_its_double_along
from ..engine.ownership import owns
from ..engine.run import Pass
from ..kube.digests import digest
from ..kube.errors import ApiError
from .belongings import Belongings, Found, is_korc, owns_keystone_row
from .namespaces import NAMESPACE, is_marked_by_another

# However late a pass comes, an object's operator gets this long before the object counts as stuck.
GRACE_SECONDS = 30
_BINDING = resource("ClusterRoleBinding")


def delete(found: Found) -> Found:
    cluster, live = found
    # These rows are the bootstrap's, and no client could find a Keystone whose database is kept without them.
    is_identity = live["metadata"]["name"] in (
        f"{cluster.run.name}-identity-{part}" for part in ("service", "endpoint")
    )
    if is_identity and owns_keystone_row(live) and not is_taking_its_double_along(live):
        live = cluster.patch(live, {"spec": DETACH})
    # Were a broker to vanish before its pods, the RabbitMQ operator could create it again.
    cluster.delete(live, "Foreground" if live["kind"] == "RabbitmqCluster" else "Background")
    return Found(cluster, live)


def is_awaited(live: Manifest) -> bool:
    """Not once its own operator has let go of it, and only the garbage collector has work left."""
    held = set(live["metadata"].get("finalizers", ())) - {"foregroundDeletion"}
    return bool(held) or not _is_terminating(live)


def is_overdue(run: Pass, deadline: float) -> bool:
    return _is_terminating_for(run, run.cr, deadline)


def is_stalled(run: Pass, objects: Sequence[Manifest], deadline: float) -> bool:
    overdue = bool(objects) and is_overdue(run, deadline)
    return overdue and all(_is_terminating_for(run, each, GRACE_SECONDS) for each in objects)


def can_purge(found: Found) -> bool:
    """Whether it is a PushSecret whose store is still there to remove its paths from OpenBao."""
    cluster, live = found
    return live["kind"] == "PushSecret" and all(
        cluster.get(resource(store.get("kind") or "SecretStore"), store["name"], live["metadata"]["namespace"])
        for store in live["spec"].get("secretStoreRefs", ())
        if "name" in store
    )


def release(found: Found) -> bool:
    """Remove K-ORC's finalizers from its objects and Secrets, or all of any other. Tells whether there were any."""
    cluster, live = found
    return release_from(cluster, live, KORCS if is_korc(live) or live["kind"] == "Secret" else "")


def pushed_paths(live: Manifest) -> list[str]:
    entries = live["spec"].get("data", ()) if live["kind"] == "PushSecret" else ()
    return [path for entry in entries if (path := value_at(entry, "match.remoteRef.remoteKey"))]


def clear_namespaces(belongings: Belongings) -> list[str]:
    """Empty each service namespace of what the plane owns, and delete the managed ones that hold no data.

    Returns those that it must spare for lack of the plane's marks.
    """
    for cluster, namespace in belongings.places:
        for found in belongings.residue(cluster, namespace):
            delete(found)
    spared = []
    for own in belongings.plane.namespaces:
        holds_data = own.managed and belongings.holds_data(own)
        for cluster in belongings.clusters_of(own) if own.managed else ():
            live = cluster.get(NAMESPACE, own.namespace)
            if live and owns(cluster, live) and not is_marked_by_another(belongings.run, cluster, live):
                if not holds_data:
                    cluster.delete(live)
            elif live:
                spared.append(Found(cluster, live).title)
    return spared


def delete_auth_delegator(belongings: Belongings) -> str:
    """The one cluster-scoped child. Returns the refusal of a cluster that does not allow its deletion."""
    barbican = belongings.plane.services["barbican"]
    instance = f"{barbican.child}-bao"
    name = f"{instance}-{digest(f'{barbican.namespace}/{instance}')[:16]}-auth-delegator"
    for cluster, namespace in belongings.service_places if belongings.loses_openbao else ():
        if (cluster.name, namespace) != (barbican.cluster, barbican.namespace):
            continue
        try:
            live = cluster.get(_BINDING, name)
            if live and owns(cluster, live):
                cluster.delete(live)
        except ApiError as error:
            if error.code != 403:
                raise
            # A cluster need not grant even the read where Barbican has no OpenBao of its own.
            return "" if value_at(barbican.block, "secretStore.external") else str(error)
    return ""


def _is_terminating(manifest: Manifest) -> bool:
    return "deletionTimestamp" in manifest["metadata"]


def _is_terminating_for(run: Pass, manifest: Manifest, seconds: float) -> bool:
    return _is_terminating(manifest) and run.clock.seconds_since(manifest["metadata"]["deletionTimestamp"]) >= seconds
