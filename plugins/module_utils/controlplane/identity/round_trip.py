"""Sending a Secret to the store and reading it back. External Secrets moves only when its own objects change."""

from collections.abc import Mapping, Sequence

from ...api.neighbours import BOOTSTRAP
from ...api.resources import Manifest
from ...credentials.values import SECRET
from ...engine.applying import ensure
from ...engine.cluster import Cluster, address
from ...kube.client import describe
from ...kube.conditions import READY, find_condition, has_condition
from ..openbao_access import kv_external_secret, new_object

FORCE_SYNC = "external-secrets.io/force-sync"
_SOURCE_UID = "smalt/source-uid"


def push(cluster: Cluster, name: str, source: str, store: Manifest, path: str, digests: Mapping[str, str]) -> Manifest:
    """A changed annotation makes External Secrets push again; it does not watch the source."""
    spec = {
        "deletionPolicy": "Delete",
        "secretStoreRefs": [store],
        "selector": {"secret": {"name": source}},
        "data": [{"match": {"remoteRef": {"remoteKey": path}}}],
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


def problem(syncer: Manifest) -> str:
    """Why a PushSecret or an ExternalSecret is not ready; empty if it is."""
    if has_condition(syncer) and "deletionTimestamp" not in syncer["metadata"]:
        return ""
    ready = find_condition(syncer, READY) or {}
    said = ready.get("message") if ready.get("status") == "False" else ""
    remedy = f"if OpenBao refuses the path, {BOOTSTRAP} grants it"
    return f"{describe(*address(syncer))} has not synced" + (f": {said} ({remedy})" if said else "")


def _apply(cluster: Cluster, wanted: Manifest, annotations: Mapping[str, str]) -> Manifest:
    return cluster.patch(ensure(cluster, wanted, adopt=False), {"metadata": {"annotations": dict(annotations)}})
