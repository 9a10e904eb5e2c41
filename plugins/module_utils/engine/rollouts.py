"""How far a Deployment, a DaemonSet or a Job has got, down to the pod that holds it up."""

from collections.abc import Iterable, Mapping

from ..api.resources import Manifest, resource
from ..kube.conditions import find_condition, has_condition
from ..kube.errors import ApiError, StepError
from ..kube.pods import PATIENCE_SECONDS, held_open, last_words, recent_ousting_of, trouble_of
from ..kube.progress import PAST_DEADLINE, RECONCILING, STALLED, Progress, title_of
from ..kube.readiness import available, observed, rolled_out
from ..kube.refusals import REFUSED, refusal_in
from .cluster import Cluster
from .jobs import job_state
from .ownership import controller_of

WORKLOADS = ("DaemonSet", "Deployment")
_REVISION = "deployment.kubernetes.io/revision"
_TEMPLATE_GENERATION = "deprecated.daemonset.template.generation"


def rollout_progress(cluster: Cluster, workload: Manifest) -> Progress | None:
    """None once every pod is ready and has the latest template. Only then does it cost no request."""
    is_deployment = workload["kind"] == "Deployment"
    if rolled_out(workload) if is_deployment else available(workload):
        return None
    rolling = Progress(RECONCILING, "RollingOut", f"{title_of(workload)} is rolling out")
    if not observed(workload):
        return rolling
    if is_deployment:
        return _deployment_trouble(cluster, workload) or rolling
    generation = workload["metadata"].get("annotations", {}).get(_TEMPLATE_GENERATION, "")
    pods = _controlled(cluster, workload, "Pod", {"pod-template-generation": generation})
    status = workload["status"]
    lacks_pods = status.get("currentNumberScheduled", 0) < status.get("desiredNumberScheduled", 0)
    return worst((_refusal(cluster, workload, pods) if lacks_pods else None, pods_trouble(cluster, pods))) or rolling


def job_progress(cluster: Cluster, job: Manifest) -> Progress | None:
    """What keeps a Job's pod from running. A Job that is merely at work is for its step to report."""
    # One that its controller has not seen yet has neither pods nor events.
    if job_state(job) != "running" or not job.get("status") or job["status"].get("succeeded"):
        return None
    pods = _controlled(cluster, job, "Pod")
    return (None if job["status"].get("active") else _refusal(cluster, job, pods)) or pods_trouble(cluster, pods, job)


def last_words_of(cluster: Cluster, job: Manifest) -> str:
    """The error of a failed Job's newest pod, or nothing."""
    pods = _controlled(cluster, job, "Pod") if job_state(job) == "failed" else []
    return next((f"{title_of(pod)}: {words}" for pod in reversed(pods) if (words := last_words(pod))), "")


def visible(cluster: Cluster, kind: str, labels: Mapping[str, str], namespace: str) -> list[Manifest]:
    """A Role on a target cluster may not allow the listing, and no step depends on it."""
    try:
        return cluster.list(resource(kind), labels, namespace)
    except ApiError as error:
        if error.code != 403:
            raise
        _warn_once(cluster, f"A failing rollout may go unnoticed: {error}")
        return []


def _refusal(cluster: Cluster, workload: Manifest, pods: list[Manifest]) -> Progress | None:
    """Only a Deployment has a deadline, so for the others it is time that makes this a stall."""
    metadata = workload["metadata"]
    cluster.run.note_unwatchable()
    query = {"fieldSelector": f"involvedObject.uid={metadata['uid']},reason={REFUSED}"}
    try:
        events = cluster.client.call("GET", resource("Event"), metadata["namespace"], query=query)["items"]
    except StepError as error:
        _warn_once(cluster, f"Refused pods may go unnoticed: listing events: {error}")
        return None
    if (refusal := refusal_in(events, pods)) is None:
        return None
    is_lasting = cluster.run.clock.seconds_since(refusal.since) > PATIENCE_SECONDS
    return Progress(STALLED if is_lasting else RECONCILING, REFUSED, refusal.message).about(workload)


def _warn_once(cluster: Cluster, warning: str) -> None:
    if warning not in (*cluster.run.state.warnings, *cluster.run.warnings):
        cluster.run.warnings.append(warning)


def _deployment_trouble(cluster: Cluster, deployment: Manifest) -> Progress | None:
    """After a revert, the pods and the timeout of the failed revision linger for a moment."""
    revision = _revision(deployment)
    sets = _controlled(cluster, deployment, "ReplicaSet")
    newest = next((found for found in sets if _revision(found) == revision), None)
    trouble = pods_trouble(cluster, _controlled(cluster, newest, "Pod")) if newest else None
    if not trouble and has_condition(deployment, "ReplicaFailure"):
        refusal = find_condition(deployment, "ReplicaFailure") or {}
        trouble = Progress(RECONCILING, refusal["reason"], refusal.get("message", "")).about(deployment)
    progressing = find_condition(deployment, "Progressing") or {}
    names_another = newest and f'"{newest["metadata"]["name"]}"' not in progressing.get("message", "")
    if progressing.get("reason") != PAST_DEADLINE or names_another:
        return trouble
    cause = f": {trouble.text}" if trouble else ""
    return Progress(STALLED, PAST_DEADLINE, f"{title_of(deployment)} is past its progress deadline{cause}")


def _revision(manifest: Manifest) -> str:
    return str(manifest["metadata"].get("annotations", {}).get(_REVISION, ""))


def _controlled(
    cluster: Cluster, owner: Manifest, kind: str, labels: Mapping[str, str] | None = None
) -> list[Manifest]:
    """Oldest first."""
    selector = {**owner["spec"]["selector"].get("matchLabels", {}), **(labels or {})}
    found = visible(cluster, kind, selector, owner["metadata"]["namespace"])
    own = (one for one in found if (controller_of(one) or {}).get("uid") == owner["metadata"]["uid"])
    return sorted(own, key=lambda one: (one["metadata"]["creationTimestamp"], one["metadata"]["name"]))


def pods_trouble(cluster: Cluster, pods: Iterable[Manifest], job: Manifest | None = None) -> Progress | None:
    """What holds up a pod now comes before how an earlier one ended."""
    clock, oldest_first = cluster.run.clock, list(pods)
    present = [(pod, held_open(pod, clock, job) or trouble_of(pod, clock)) for pod in oldest_first]
    past = [(pod, recent_ousting_of(pod, clock)) for pod in reversed(oldest_first)]
    return worst(trouble.about(pod) for pod, trouble in (*present, *past) if trouble)


def worst(causes: Iterable[Progress | None]) -> Progress | None:
    """The first of the gravest."""
    return min(filter(None, causes), key=lambda one: (one.reason != PAST_DEADLINE, not one.is_stalled), default=None)
