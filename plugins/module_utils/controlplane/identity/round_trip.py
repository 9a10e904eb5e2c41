"""Sending a Secret to the store and reading it back. External Secrets moves only when its own objects change."""

from collections.abc import Mapping, Sequence

from ...api.neighbours import BOOTSTRAP
from ...api.resources import Manifest, resource
from ...credentials.korc.access import KORC_POLLING
from ...credentials.values import SECRET, values_of
from ...engine.applying import ensure
from ...engine.cluster import Cluster, address
from ...engine.ownership import owns
from ...kube.client import describe
from ...kube.conditions import READY, find_condition, has_condition
from ...kube.errors import Wait
from ..openbao_access import kv_external_secret, new_object

FORCE_SYNC = "external-secrets.io/force-sync"
_SOURCE_UID = "smalt/source-uid"
_PURGE_FINALIZER = "pushsecret.externalsecrets.io/finalizer"


def push(
    cluster: Cluster, name: str, source: str, store: Manifest, path: str, digests: Mapping[str, str], keep: bool
) -> Manifest:
    """A changed annotation makes External Secrets push again; it does not watch the source."""
    spec = {
        "deletionPolicy": "None" if keep else "Delete",
        "secretStoreRefs": [store],
        "selector": {"secret": {"name": source}},
        # The server's default. Without it, only a dry run could tell that the list is as wanted.
        "data": [{"match": {"remoteRef": {"remoteKey": path}}, "conversionStrategy": "None"}],
    }
    pushed = _apply(cluster, new_object("PushSecret", cluster.run.namespace, name, spec=spec), digests)
    # It purges the path when it syncs without its source, and does not notice that one's return.
    is_purged = (find_condition(pushed, READY) or {}).get("reason") == "SourceDeleted"
    if is_purged and (returned := cluster.get(SECRET, source)):
        return cluster.patch(pushed, {"metadata": {"annotations": {_SOURCE_UID: returned["metadata"]["uid"]}}})
    return pushed


def read_back(
    cluster: Cluster, name: str, store: Manifest, path: str, keys: Sequence[str], digest: str, pushed: Manifest
) -> Manifest:
    """The version moves once the push has landed, so a read that overtook the push is repeated."""
    version = pushed.get("status", {}).get("syncedResourceVersion", "")
    wanted = kv_external_secret(cluster.run.namespace, name, store, path, keys)
    return _apply(cluster, wanted, {FORCE_SYNC: f"{digest}/{version}"})


def settle_purge(cluster: Cluster, pushed: Manifest, keep: bool) -> Manifest:
    """For a PushSecret that is about to be deleted, before External Secrets could add the finalizer for its purge."""
    policy, held = "None" if keep else "Delete", pushed["metadata"].get("finalizers", [])
    if pushed["spec"].get("deletionPolicy") == policy:
        return pushed
    needs_finalizer = not (keep or _PURGE_FINALIZER in held or "deletionTimestamp" in pushed["metadata"])
    metadata = {"finalizers": [*held, _PURGE_FINALIZER]} if needs_finalizer else {}
    patch = {"metadata": metadata, "spec": {"deletionPolicy": policy}}
    return cluster.patch(pushed, patch, exact_version=needs_finalizer)


def look_up(
    cluster: Cluster, name: str, store: Manifest, path: str, reason: str, namespace: str = ""
) -> dict[str, bytes]:
    """What the store has at the path. Empty only if it says that there is nothing; until it answers, this waits.

    Under any other deletion policy a missing path and a failed request look the same.
    """
    target = {"name": name, "creationPolicy": "Owner", "deletionPolicy": "Delete"}
    spec = {"secretStoreRef": store, "target": target, "dataFrom": [{"extract": {"key": path}}]}
    namespace = namespace or cluster.run.namespace
    reader = ensure(cluster, new_object("ExternalSecret", namespace, name, spec=spec), adopt=False)
    if not problem(reader):
        if (find_condition(reader, READY) or {}).get("reason") == "SecretDeleted":
            return {}
        if values := values_of(cluster.get(SECRET, name, namespace)):
            return values
    cause = problem(reader) or f"Secret {namespace}/{name} is not there yet"
    raise Wait(reason, f"Looking in the secret store for what has survived at {path}: {cause}", KORC_POLLING)


def end_lookup(cluster: Cluster, name: str, namespace: str | None = None) -> None:
    reader = cluster.get(resource("ExternalSecret"), name, namespace)
    if reader and owns(cluster, reader):
        cluster.delete(reader)


def problem(syncer: Manifest) -> str:
    """Why a PushSecret or an ExternalSecret is not ready; empty if it is."""
    if has_condition(syncer) and "deletionTimestamp" not in syncer["metadata"]:
        return ""
    ready = find_condition(syncer, READY) or {}
    said = ready.get("message") if ready.get("status") == "False" else ""
    remedy = f"if OpenBao refuses the path, {BOOTSTRAP} grants it"
    return f"{describe(*address(syncer))} has not synced" + (f": {said} ({remedy})" if said else "")


def _apply(cluster: Cluster, wanted: Manifest, annotations: Mapping[str, str]) -> Manifest:
    live, patch = ensure(cluster, wanted, adopt=False), {"metadata": {"annotations": dict(annotations)}}
    # An ExternalSecret then only reads the store again.
    return cluster.patch(live, patch, is_harmless=live["kind"] == "ExternalSecret")
