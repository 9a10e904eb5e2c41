"""When a child counts as ready. No answer here comes from a status of an older generation."""

from ..api.resources import Manifest
from .conditions import has_condition, is_current_and_true


def observed(manifest: Manifest) -> bool:
    """Whether the object's controller has seen its latest spec."""
    seen: int = manifest.get("status", {}).get("observedGeneration", 0)
    generation: int = manifest["metadata"].get("generation", 0)
    return seen >= generation


def available(workload: Manifest) -> bool:
    """Whether a Deployment serves at its wanted size, old pods included, or a DaemonSet is current everywhere."""
    status = workload.get("status", {})
    if workload["kind"] == "DaemonSet":
        counts = {status.get(key, 0) for key in ("desiredNumberScheduled", "updatedNumberScheduled", "numberReady")}
        return observed(workload) and len(counts) == 1
    enough = status.get("readyReplicas", 0) >= workload["spec"].get("replicas", 1)
    return observed(workload) and enough and has_condition(workload, "Available")


def rolled_out(deployment: Manifest) -> bool:
    """Whether every counted pod of a Deployment is ready and has the latest template."""
    status = deployment.get("status", {})
    counts = {status.get(key, 0) for key in ("replicas", "updatedReplicas", "readyReplicas")}
    return observed(deployment) and counts == {deployment["spec"].get("replicas", 1)}


def accepted(route: Manifest) -> bool:
    """Whether one of an HTTPRoute's parents has accepted it."""
    return any(
        condition.get("type") == "Accepted" and is_current_and_true(condition, route)
        for parent in route.get("status", {}).get("parents") or ()
        for condition in parent.get("conditions") or ()
    )
