"""How one object is doing, by what it says of itself."""

from collections.abc import Callable
from dataclasses import dataclass

from ..api.resources import KORC_GROUP, Manifest
from ..engine.jobs import job_state
from ..kube.clock import Clock
from ..kube.conditions import READY, find_condition, first_unmet, has_condition
from ..kube.pods import last_words, ousting_of, trouble_of, unready_containers
from ..kube.progress import SUSPENDED, is_seen_suspended
from ..kube.readiness import accepted, available, observed

_SIGNS = {"RabbitmqCluster": "AllReplicasReady", "OpenBaoCluster": "Available"}
_SIGNS_OF_FAILURE = ("Error", "Failed", "Invalid", "NotSupported", "Rejected")


@dataclass(frozen=True)
class Health:
    # ready, waiting, failed or deleting
    state: str
    reason: str = ""
    message: str = ""
    since: str = ""

    @property
    def is_fine(self) -> bool:
        return self.state == "ready"

    @property
    def text(self) -> str:
        return ": ".join(filter(None, (self.reason, self.message)))


def health_of(manifest: Manifest) -> Health:
    metadata = manifest["metadata"]
    if began := metadata.get("deletionTimestamp"):
        holders = ", ".join(metadata.get("finalizers", ()))
        return Health("deleting", "Terminating", holders and f"held by the finalizer {holders}", began)
    return _JUDGES.get(manifest["kind"], _by_conditions)(manifest)


def of_condition(condition: Manifest) -> Health:
    """For a condition that is not as it should be."""
    reason = condition.get("reason", "")
    state = "failed" if any(sign in reason for sign in _SIGNS_OF_FAILURE) else "waiting"
    return Health(state, reason, condition.get("message", ""), condition.get("lastTransitionTime", ""))


def _created(manifest: Manifest) -> str:
    return str(manifest["metadata"].get("creationTimestamp", ""))


def _by_conditions(manifest: Manifest) -> Health:
    korc = manifest["apiVersion"].startswith(KORC_GROUP)
    sign = "Available" if korc else _SIGNS.get(manifest["kind"], READY)
    if has_condition(manifest, sign):
        return Health("ready", message=manifest["status"].get("installedRelease", ""))
    if is_seen_suspended(manifest):
        return of_condition(find_condition(manifest, SUSPENDED) or {})
    condition = find_condition(manifest, sign)
    if condition is None:
        return Health("waiting", "NoStatus", "its controller has not reported on it", _created(manifest))
    if condition["status"] == "True":
        return Health("waiting", "NotObserved", "its controller has not seen the latest change")
    # K-ORC puts its errors on Progressing.
    telling = find_condition(manifest, "Progressing") if korc else first_unmet(manifest) if sign == READY else None
    return of_condition(telling or condition)


def _workload(manifest: Manifest) -> Health:
    status = manifest.get("status", {})
    if manifest["kind"] == "DaemonSet":
        pods = f"{status.get('numberReady', 0)}/{status.get('desiredNumberScheduled', 0)} pods"
    else:
        pods = f"{status.get('readyReplicas', 0)}/{manifest['spec'].get('replicas', 1)} pods"
    refusal = find_condition(manifest, "ReplicaFailure")
    if refusal and refusal["status"] == "True":
        return of_condition(refusal)
    # A StatefulSet has no conditions.
    is_full = manifest["kind"] == "StatefulSet" and status.get("readyReplicas", 0) >= manifest["spec"].get(
        "replicas", 1
    )
    if is_full or available(manifest):
        return Health("ready", message=pods)
    since = (find_condition(manifest, "Available") or {}).get("lastTransitionTime", _created(manifest))
    return Health("waiting", "Unavailable" if observed(manifest) else "NotObserved", pods, since)


def _job(manifest: Manifest) -> Health:
    state = job_state(manifest)
    if failure := state == "failed" and find_condition(manifest, "Failed"):
        return Health("failed", failure.get("reason", ""), failure.get("message", ""), failure["lastTransitionTime"])
    if state != "running":
        return Health("ready", "", "done")
    if manifest["spec"].get("suspend"):
        return Health("waiting", "JobSuspended", "its spec.suspend is true, as a queue may set it", _created(manifest))
    if not any(manifest.get("status", {}).get(count) for count in ("active", "succeeded")):
        return Health("waiting", "NoPod", "no pod of it is running", _created(manifest))
    return Health("waiting", "Running", since=_created(manifest))


def _cron_job(manifest: Manifest) -> Health:
    return Health("ready", message="suspended" if manifest["spec"].get("suspend") else manifest["spec"]["schedule"])


def _route(manifest: Manifest) -> Health:
    if accepted(manifest):
        return Health("ready")
    for parent in manifest.get("status", {}).get("parents") or ():
        if refusal := find_condition({"status": parent}, "Accepted"):
            return of_condition(refusal)
    return Health("waiting", "NoStatus", "no Gateway has accepted it", _created(manifest))


def _pod(manifest: Manifest) -> Health:
    status = manifest.get("status", {})
    since = (find_condition(manifest, READY) or {}).get("lastTransitionTime") or _created(manifest)
    if ousting := ousting_of(manifest):
        # It costs a Job a retry. Any other workload just makes a new pod.
        state = "waiting" if manifest["spec"].get("restartPolicy") == "Always" else "failed"
        return Health(state, ousting.reason, ousting.message, since)
    if status.get("phase") == "Succeeded" or has_condition(manifest):
        return Health("ready")
    scheduled = find_condition(manifest, "PodScheduled") or {}
    if not manifest["spec"].get("nodeName"):
        reason = scheduled.get("reason", "Pending")
        return Health("waiting", reason, scheduled.get("message", "no node runs it yet"), since)
    if trouble := trouble_of(manifest, Clock()):
        return Health("failed", trouble.reason, trouble.message, since)
    if words := last_words(manifest):
        return Health("failed", "Error", words, since)
    if status.get("phase") == "Running":
        return Health("waiting", "NotReady", unready_containers(manifest) or "it runs, but is not ready", since)
    return Health(
        "waiting", status.get("reason", "Starting"), status.get("message") or unready_containers(manifest), since
    )


_JUDGES: dict[str, Callable[[Manifest], Health]] = {
    "CronJob": _cron_job,
    "DaemonSet": _workload,
    "Deployment": _workload,
    "HTTPRoute": _route,
    "Job": _job,
    "Pod": _pod,
    "StatefulSet": _workload,
}
