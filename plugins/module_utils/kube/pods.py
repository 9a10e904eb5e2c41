"""What keeps a pod from running. The words stay the same from one retry to the next, so a status does not churn."""

from datetime import datetime

from ..api.resources import Manifest
from .clock import Clock
from .conditions import READY, find_condition, has_condition, truncate
from .progress import RECONCILING, STALLED, Progress

_CRASH_LOOP = "CrashLoopBackOff"
_STARTING = ("ContainerCreating", "PodInitializing")
_HOPELESS = ("InvalidImageName", "ErrImageNeverPull")
# A database that restarts costs its clients a crash or two.
_TOLERATED_RESTARTS = 2
# After a run this long the kubelet forgets the earlier crashes.
_STEADY_SECONDS = 600
# For a registry to come back, or a Secret to be delivered.
_PATIENCE_SECONDS = 120
_MAX_MESSAGE_BYTES = 1024


def trouble_of(pod: Manifest, clock: Clock) -> Progress | None:
    """None for a pod that is ready, on its way there or going away."""
    status = pod.get("status", {})
    if "deletionTimestamp" in pod["metadata"] or status.get("phase") in ("Succeeded", "Failed") or has_condition(pod):
        return None
    scheduled = find_condition(pod, "PodScheduled") or {}
    if scheduled.get("status") == "False":
        # An autoscaler may add a node, so only the workload's deadline ends this.
        return Progress(RECONCILING, scheduled.get("reason", "Pending"), scheduled.get("message", ""))
    for container in _containers(pod):
        if not container.get("ready") and (trouble := _crash(pod, container) or _no_start(pod, container, clock)):
            return trouble
    return None


def last_words(pod: Manifest) -> str:
    """How a pod that has failed ended, or nothing."""
    for container in _containers(pod):
        if (ended := container.get("state", {}).get("terminated") or {}).get("exitCode"):
            return _ending(container, ended)
    return ""


def _containers(pod: Manifest) -> list[Manifest]:
    return [*pod["status"].get("initContainerStatuses", ()), *pod["status"].get("containerStatuses", ())]


def _crash(pod: Manifest, container: Manifest) -> Progress | None:
    """A container in a crash loop is by turns waiting, running and terminated."""
    state = container.get("state", {})
    waiting = state.get("waiting", {})
    ended = state.get("terminated") or container.get("lastState", {}).get("terminated") or {}
    if waiting.get("reason") != _CRASH_LOOP and (waiting or not ended.get("exitCode") or _was_steady(ended)):
        return None
    cause = _ending(container, ended) if ended else waiting.get("message", "")
    logs = f"kubectl logs -n {pod['metadata']['namespace']} {pod['metadata']['name']} -c {container['name']} --previous"
    return Progress(
        STALLED if container.get("restartCount", 0) > _TOLERATED_RESTARTS else RECONCILING,
        "OOMKilled" if ended.get("reason") == "OOMKilled" else _CRASH_LOOP,
        f"{cause} (see {logs})",
    )


def _was_steady(ended: Manifest) -> bool:
    began, finished = ended.get("startedAt"), ended.get("finishedAt")
    # A container that could not be started is dated 1970.
    if not (began and finished) or ended.get("reason") == "StartError":
        return False
    return (datetime.fromisoformat(finished) - datetime.fromisoformat(began)).total_seconds() >= _STEADY_SECONDS


def _ending(container: Manifest, ended: Manifest) -> str:
    said = truncate(" ".join(ended.get("message", "").split()), _MAX_MESSAGE_BYTES)
    return f"container {container['name']} exited with {ended.get('exitCode', 0)}" + (said and f": {said}")


def _no_start(pod: Manifest, container: Manifest, clock: Clock) -> Progress | None:
    waiting = container.get("state", {}).get("waiting") or {}
    reason = waiting.get("reason")
    if not reason or reason in _STARTING:
        return None
    since = (find_condition(pod, READY) or {}).get("lastTransitionTime") or pod["metadata"]["creationTimestamp"]
    is_lasting = reason in _HOPELESS or clock.seconds_since(since) > _PATIENCE_SECONDS
    message = truncate(waiting.get("message", ""), _MAX_MESSAGE_BYTES)
    if reason in ("ErrImagePull", "ImagePullBackOff"):
        # The two alternate, and the back-off repeats the pull's error after its own words.
        reason, message = "ImagePullBackOff", message.rpartition("ErrImagePull: ")[2]
    return Progress(STALLED if is_lasting else RECONCILING, reason, message)
