"""Deciding when a resource that is being deleted stops waiting for a target cluster that does not resolve."""

from ..kube.targets import ClusterNotFound
from .run import Pass

ABANDON_SECONDS = 300


def resolves_or_is_abandoned(run: Pass, name: str | None, namespace: str = "") -> bool:
    """True if the cluster resolves and allows the namespace, False once it is abandoned. Until then this waits.

    Two windows must pass: one since the deletion began, and one since this caller first missed the cluster. The second
    keeps an operator that has just started from abandoning a cluster whose registration is merely being replaced.
    """
    if name is None:
        name, namespace = run.children_cluster_name, run.namespace
    missed, place = run.state.memo.setdefault("missed_clusters", {}), f"{name}/{namespace}"
    try:
        allowed = run.cluster(name).namespaces
        if namespace and allowed and namespace not in allowed:
            raise ClusterNotFound(name, f"its registration does not allow the namespace {namespace}")
    except ClusterNotFound:
        began = run.cr["metadata"].get("deletionTimestamp")
        if began:
            windows = (began, missed.setdefault(place, run.clock.timestamp()))
            if all(run.clock.seconds_since(start) >= ABANDON_SECONDS for start in windows):
                return False
        raise
    missed.pop(place, None)
    return True
