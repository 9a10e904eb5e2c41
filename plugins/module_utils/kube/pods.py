"""What keeps a pod from running. The words stay the same from one retry to the next, so a status does not churn."""

import re
from datetime import datetime

from ..api.resources import Manifest
from .clock import Clock
from .conditions import READY, find_condition, has_condition, truncate
from .progress import RECONCILING, STALLED, Progress

HELD_BY_SIDECAR = "HeldBySidecar"
_OUT_OF_MEMORY = "OOMKilled"
_CRASH_LOOP = "CrashLoopBackOff"
_STARTING = ("ContainerCreating", "PodInitializing")
_HOPELESS = ("InvalidImageName", "ErrImageNeverPull")
# A database that restarts costs its clients a crash or two.
_TOLERATED_RESTARTS = 2
# After a run this long the kubelet forgets the earlier crashes.
_STEADY_SECONDS = 600
# For a registry to come back, a Secret to be delivered, a quota to be freed or a sidecar to leave.
PATIENCE_SECONDS = 120
# An evicted pod stays for days, and says nothing about a later rollout.
_RECENT_SECONDS = 600
_SIDECAR_NAME = re.compile(r"proxy|sidecar|envoy|agent|daprd|dataplane|fluent|otel|exporter")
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


def held_open(pod: Manifest, clock: Clock, job: Manifest | None = None) -> Progress | None:
    """For a Job's pod whose work has ended beside a container that runs on. Without the Job, names tell a sidecar."""
    status = pod.get("status", {})
    if "deletionTimestamp" in pod["metadata"] or status.get("phase") != "Running":
        return None
    if pod.get("spec", {}).get("restartPolicy", "Always") == "Always":
        return None
    own = [container["name"] for container in job["spec"]["template"]["spec"]["containers"]] if job else []
    states = {container["name"]: container.get("state", {}) for container in status.get("containerStatuses", ())}
    sidecars = {
        name for name in states if name not in own[:1] and (_SIDECAR_NAME.search(name) or (own and name not in own))
    }
    holders = sorted(name for name in sidecars if "terminated" not in states[name])
    work = {name: state.get("terminated") for name, state in states.items() if name not in sidecars}
    if not (holders and work and all(work.values())):
        return None
    name, ended = max(work.items(), key=lambda one: one[1].get("exitCode", 0))
    finished = max(one.get("finishedAt") or pod["metadata"]["creationTimestamp"] for one in work.values())
    return Progress(
        STALLED if clock.seconds_since(finished) > PATIENCE_SECONDS else RECONCILING,
        HELD_BY_SIDECAR,
        f"{_ending(pod, name, ended)}, but the container {', '.join(holders)} runs on and holds the Job open;"
        " keep that sidecar out of Jobs, or make it a native one",
    )


def ousting_of(pod: Manifest) -> Progress | None:
    """For a pod that has failed through no error of its own: evicted, preempted, turned away or out of memory."""
    status = pod.get("status", {})
    if status.get("phase") != "Failed":
        return None
    disruption = find_condition(pod, "DisruptionTarget") if has_condition(pod, "DisruptionTarget") else None
    if said := status if status.get("reason") else disruption:
        return Progress(RECONCILING, said.get("reason", ""), _one_line(said.get("message", "")))
    for container in _containers(pod):
        if (ended := container.get("state", {}).get("terminated") or {}).get("reason") == _OUT_OF_MEMORY:
            return Progress(RECONCILING, _OUT_OF_MEMORY, _ending(pod, container["name"], ended))
    return None


def recent_ousting_of(pod: Manifest, clock: Clock) -> Progress | None:
    if (ousting := ousting_of(pod)) is None:
        return None
    changes = (condition.get("lastTransitionTime") or "" for condition in pod["status"].get("conditions") or ())
    return (
        ousting
        if clock.seconds_since(max([pod["metadata"]["creationTimestamp"], *changes])) < _RECENT_SECONDS
        else None
    )


def last_words(pod: Manifest) -> str:
    """How a pod that has failed ended, or nothing."""
    if ousting := ousting_of(pod):
        return ousting.message if ousting.reason == _OUT_OF_MEMORY else ousting.text
    for container in _containers(pod):
        if (ended := container.get("state", {}).get("terminated") or {}).get("exitCode"):
            return _ending(pod, container["name"], ended)
    return ""


def unready_containers(pod: Manifest) -> str:
    """Which of several containers the pod waits for, or nothing."""
    for container in pod["status"].get("initContainerStatuses", ()):
        if "running" in container.get("state", {}) and not container.get("ready"):
            return f"it waits for its init container {container['name']}"
    containers = pod["status"].get("containerStatuses", ())
    names = [container["name"] for container in containers if not container.get("ready")]
    return f"its container {', '.join(names)} is not ready" if 0 < len(names) < len(containers) else ""


def _containers(pod: Manifest) -> list[Manifest]:
    return [*pod["status"].get("initContainerStatuses", ()), *pod["status"].get("containerStatuses", ())]


def _crash(pod: Manifest, container: Manifest) -> Progress | None:
    """A container in a crash loop is by turns waiting, running and terminated."""
    state = container.get("state", {})
    waiting = state.get("waiting", {})
    ended = state.get("terminated") or container.get("lastState", {}).get("terminated") or {}
    if waiting.get("reason") != _CRASH_LOOP and (waiting or not ended.get("exitCode") or _was_steady(ended)):
        return None
    cause = _ending(pod, container["name"], ended) if ended else waiting.get("message", "")
    logs = f"kubectl logs -n {pod['metadata']['namespace']} {pod['metadata']['name']} -c {container['name']} --previous"
    return Progress(
        STALLED if container.get("restartCount", 0) > _TOLERATED_RESTARTS else RECONCILING,
        _OUT_OF_MEMORY if ended.get("reason") == _OUT_OF_MEMORY else _CRASH_LOOP,
        f"{cause} (see {logs})",
    )


def _was_steady(ended: Manifest) -> bool:
    began, finished = ended.get("startedAt"), ended.get("finishedAt")
    # A container that could not be started is dated 1970.
    if not (began and finished) or ended.get("reason") == "StartError":
        return False
    return (datetime.fromisoformat(finished) - datetime.fromisoformat(began)).total_seconds() >= _STEADY_SECONDS


def _ending(pod: Manifest, name: str, ended: Manifest) -> str:
    how = f"container {name} exited with {ended.get('exitCode', 0)}"
    if ended.get("reason") == _OUT_OF_MEMORY:
        limit = _memory_limit(pod, name)
        how += f", out of memory ({_OUT_OF_MEMORY}{limit and f', with a limit of {limit}'})"
    said = _one_line(ended.get("message", ""))
    return how + (said and f": {said}")


def _memory_limit(pod: Manifest, name: str) -> str:
    spec = pod.get("spec", {})
    by_name = {one["name"]: one for one in (*spec.get("initContainers", ()), *spec.get("containers", ()))}
    return str(by_name.get(name, {}).get("resources", {}).get("limits", {}).get("memory", ""))


def _one_line(text: str) -> str:
    return truncate(" ".join(text.split()), _MAX_MESSAGE_BYTES)


def _no_start(pod: Manifest, container: Manifest, clock: Clock) -> Progress | None:
    waiting = container.get("state", {}).get("waiting") or {}
    reason = waiting.get("reason")
    if not reason or reason in _STARTING:
        return None
    since = (find_condition(pod, READY) or {}).get("lastTransitionTime") or pod["metadata"]["creationTimestamp"]
    is_lasting = reason in _HOPELESS or clock.seconds_since(since) > PATIENCE_SECONDS
    message = truncate(waiting.get("message", ""), _MAX_MESSAGE_BYTES)
    if reason in ("ErrImagePull", "ImagePullBackOff"):
        # The two alternate, and the back-off repeats the pull's error after its own words.
        reason, message = "ImagePullBackOff", message.rpartition("ErrImagePull: ")[2]
    return Progress(STALLED if is_lasting else RECONCILING, reason, message)
