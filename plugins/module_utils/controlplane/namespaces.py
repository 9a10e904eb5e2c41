"""The namespaces that a ControlPlane's services have to themselves."""

from ..api.resources import Manifest, resource
from ..engine.applying import keep_patched, placed
from ..engine.cluster import Cluster
from ..engine.overlay import has_labels
from ..engine.ownership import claimed, owns, spanning_labels
from ..engine.run import Pass

NAMESPACE = resource("Namespace")
# Goes on the ControlPlane before its first write to a target cluster.
REMOTE_FINALIZER = "openstack.c5c3.io/remote-children"
# Anyone who may patch a namespace on a target cluster can forge the labels, but cannot guess the plane's UID.
UID_MARK = "c5c3.io/controlplane-uid"


def recorded_uid(namespace: Manifest) -> str:
    return str((namespace["metadata"].get("annotations") or {}).get(UID_MARK, ""))


def is_marked_by_another(run: Pass, cluster: Cluster, namespace: Manifest | None) -> bool:
    """Several management clusters may each have a ControlPlane of this name, and register the same target."""
    if not (namespace and cluster.is_remote and recorded_uid(namespace)):
        return False
    return recorded_uid(namespace) not in marks_of(run.cr, run.management.get(NAMESPACE, namespace["metadata"]["name"]))


def marks_of(plane: Manifest, twin: Manifest | None) -> list[str]:
    """The UIDs that a plane has had. The namespace's twin on the management cluster remembers the first."""
    first = recorded_uid(twin) if twin and has_labels(twin, spanning_labels(plane)) else ""
    return [*filter(None, (first, plane["metadata"]["uid"]))]


def ensure_namespace(run: Pass, cluster: Cluster, name: str, managed: bool) -> Manifest:
    """Creates a managed namespace that is missing. Returns the `state` that it is in, and its `recorded_uid`."""
    live = cluster.get(NAMESPACE, name)
    twin = run.management.get(NAMESPACE, name) if cluster.is_remote else live
    marks = marks_of(run.cr, twin)
    metadata = {
        "name": name,
        "labels": {"app.kubernetes.io/managed-by": "c5c3-operator"},
        "annotations": {UID_MARK: marks[0]},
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
    elif managed and cluster.is_remote and recorded_uid(live) not in marks:
        state = "marked_by_another" if recorded_uid(live) else "unmarked"
    else:
        state = "usable"
        if managed:
            keep_patched(cluster, live, fresh)
            if twin and cluster.is_remote and owns(run.management, twin):
                run.management.patch(twin, {"metadata": {"annotations": {UID_MARK: recorded_uid(live)}}})
    return {"name": name, "cluster": cluster.name, "state": state, "recorded_uid": recorded_uid(live) if live else ""}
