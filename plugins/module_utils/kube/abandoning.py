"""Deciding when a resource that is being deleted stops waiting for a target cluster that does not resolve."""

from .run import Pass
from .targets import ClusterNotFound

ABANDON_SECONDS = 300


def resolves_or_is_abandoned(run: Pass, name: str | None) -> bool:
    """True if the cluster resolves, False once it is abandoned. Until then this raises the wait.

    Two windows must pass: one since the deletion began, and one since this caller first missed the cluster. The second
    keeps an operator that has just started from abandoning a cluster whose registration is merely being replaced.
    """
    holds_own_namespace = name is None
    name = run.children_cluster_name if name is None else name
    missed = run.state.memo.setdefault("missed_clusters", {})
    try:
        allowed = run.cluster(name).namespaces
        if holds_own_namespace and allowed and run.namespace not in allowed:
            raise ClusterNotFound(name, f"its registration does not allow the namespace {run.namespace}")
    except ClusterNotFound:
        began = run.cr["metadata"].get("deletionTimestamp")
        if began:
            windows = (began, missed.setdefault(name, run.clock.timestamp()))
            if all(run.clock.seconds_since(start) >= ABANDON_SECONDS for start in windows):
                return False
        raise
    missed.pop(name, None)
    return True
