"""Whether what a pass has applied is done, so that the resource reports its children's progress as its own."""

from ..api.resources import Manifest, resource
from ..api.services import SERVICE_KINDS
from ..kube.conditions import READY, find_condition, has_condition
from ..kube.intervals import ROLLOUT
from ..kube.progress import Progress, progress_of, published
from .cluster import Cluster
from .overlay import has_labels
from .ownership import controller_of, remote_labels
from .record import MANAGEMENT_CLUSTER
from .rollouts import WORKLOADS, pods_trouble, rollout_progress, visible, worst
from .run import Pass

# Besides those of a running Job, the reasons that a healthy service gives while it takes a change.
_ROLLING_REASONS = ("WaitingForDeployment", "WaitingForWorkers", "UpgradeRollingUpdate")


def _is_service(manifest: Manifest) -> bool:
    return manifest["kind"] in SERVICE_KINDS and manifest["apiVersion"] == resource(manifest["kind"]).api_version


def child_progress(run: Pass, child: Manifest) -> Progress | None:
    """Why a stored custom resource is not done, or None if it is.

    CobaltCore's operators publish neither condition and stay Ready through a rollout, so their Deployments count too.
    """
    own = progress_of(child)
    below = None if published(child) or run.management.is_planned(child) else _below(run, child, own)
    if below:
        run.requeue_within(ROLLOUT)
    cause = below or own
    return cause.about(child) if cause else None


def is_child_done(run: Pass, child: Manifest) -> bool:
    """Ready at its present generation, neither reconciling nor stalled, and with every Deployment rolled out."""
    return child_progress(run, child) is None


def follow(run: Pass, cluster: Cluster, stored: Manifest) -> None:
    """Keep the resource Reconciling until this workload or service is done. Other kinds are left to their step."""
    if stored["kind"] in WORKLOADS:
        run.note_progress(rollout_progress(cluster, stored), ROLLOUT)
    elif _is_service(stored):
        run.note_progress(child_progress(run, stored))


def serves_through_change(run: Pass, child: Manifest) -> bool:
    """Whether a service that the step found ready before is only taking a change, while its API goes on serving."""
    was_ready = (find_condition(run.cr, run.step.condition) or {}).get("status") == "True"
    if has_condition(child) or not (_is_service(child) and was_ready):
        return False
    said = published(child)
    unmet = [
        condition.get("reason", "")
        for condition in child.get("status", {}).get("conditions", ())
        if condition["type"].endswith(READY) and condition["status"] != "True"
    ]
    causes = [reason for reason in unmet if reason != "NotAllReady"]
    if (said and said.is_stalled) or (unmet and not causes) or not all(map(_is_routine, causes)):
        return False
    api = _api_among(_deployments_of(_cluster_of(run, child), child), child)
    return bool(api) and all(has_condition(found, "Available") for found in api)


def _below(run: Pass, child: Manifest, own: Progress | None) -> Progress | None:
    """Only what the child's operator has reached: a workload behind that may still have the template that failed."""
    if not _is_service(child) or (own and not _is_routine(own.reason)):
        return None
    cluster = _cluster_of(run, child)
    if own and own.reason not in _ROLLING_REASONS:
        pods = visible(cluster, "Pod", _labels_of(child), child["metadata"]["namespace"])
        return pods_trouble(cluster, (pod for pod in pods if (controller_of(pod) or {}).get("kind") == "Job"))
    deployments = _deployments_of(cluster, child)
    reached = deployments if own is None or own.reason == "WaitingForWorkers" else _api_among(deployments, child)
    return worst(rollout_progress(cluster, deployment) for deployment in reached)


def _is_routine(reason: str) -> bool:
    return reason in _ROLLING_REASONS or reason.endswith("InProgress")


def _cluster_of(run: Pass, child: Manifest) -> Cluster:
    return run.cluster(child["spec"].get("targetClusterRef", {}).get("name", MANAGEMENT_CLUSTER))


def _labels_of(child: Manifest) -> dict[str, str]:
    return {"app.kubernetes.io/instance": child["metadata"]["name"]}


def _deployments_of(cluster: Cluster, child: Manifest) -> list[Manifest]:
    return [
        found
        for found in visible(cluster, "Deployment", _labels_of(child), child["metadata"]["namespace"])
        if (controller_of(found) or {}).get("uid") == child["metadata"]["uid"]
        or has_labels(found, remote_labels(child))
    ]


def _api_among(deployments: list[Manifest], child: Manifest) -> list[Manifest]:
    return [found for found in deployments if found["metadata"]["name"] == child["metadata"]["name"]] or deployments
