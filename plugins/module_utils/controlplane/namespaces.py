"""The namespaces that a ControlPlane's services have to themselves."""

from ..api.resources import Manifest, resource
from ..engine.applying import keep_patched, placed
from ..engine.cluster import Cluster
from ..engine.ownership import claimed, owns

NAMESPACE = resource("Namespace")
# Goes on the ControlPlane before its first write to a target cluster.
REMOTE_FINALIZER = "openstack.c5c3.io/remote-children"
# Anyone who may patch a namespace on a target cluster can forge the labels, but cannot guess the plane's UID.
UID_MARK = "c5c3.io/controlplane-uid"


def recorded_uid(namespace: Manifest) -> str:
    return str((namespace["metadata"].get("annotations") or {}).get(UID_MARK, ""))


def is_marked_by_another(cluster: Cluster, namespace: Manifest | None) -> bool:
    """Several management clusters may each have a ControlPlane of this name, and register the same target."""
    recorded = recorded_uid(namespace) if namespace and cluster.is_remote else ""
    return recorded not in ("", cluster.run.cr["metadata"]["uid"])


def ensure_namespace(cluster: Cluster, name: str, managed: bool) -> Manifest:
    """Creates a managed namespace that is missing. Returns the `state` that it is in, and its `recorded_uid`."""
    uid = cluster.run.cr["metadata"]["uid"]
    live = cluster.get(NAMESPACE, name)
    metadata = {
        "name": name,
        "labels": {"app.kubernetes.io/managed-by": "c5c3-operator"},
        "annotations": {UID_MARK: uid},
    }
    fresh = {"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}
    if live is None and managed:
        live = cluster.create(claimed(cluster, placed(cluster, fresh)))
    if live is None:
        state = "missing"
    elif "deletionTimestamp" in live["metadata"]:
        state = "terminating"
    elif managed and not owns(cluster, live):
        state = "unlabelled"
    elif managed and cluster.is_remote and recorded_uid(live) != uid:
        state = "marked_by_another" if is_marked_by_another(cluster, live) else "unmarked"
    else:
        state = "usable"
        if managed:
            keep_patched(cluster, live, fresh)
    return {"name": name, "cluster": cluster.name, "state": state, "recorded_uid": recorded_uid(live) if live else ""}
