"""Running a Job to its end once for each pod template and subject, and counting each finished run once."""

import json
from datetime import datetime

from ..api.resources import Manifest, resource
from ..kube.conditions import find_condition, has_condition
from ..kube.digests import digest, digest_entries
from ..kube.errors import ApiError, StepError
from ..kube.pods import held_open
from .applying import placed, read_live
from .cluster import Cluster
from .consumers import has_ended
from .hooks import JobMoment
from .own_metadata import annotate
from .ownership import claimed, controller_of, require_writable
from .record import JobRun
from .run import Pass

JOB = resource("Job")
_TEMPLATE_HASH = "cobaltcore.c5c3.io/pod-spec-hash"
_SUBJECT = "smalt/acts-on"
_POD = resource("Pod")
# A missing volume looks like an ordinary start, so only time tells them apart.
_STARTING = {None, "ContainerCreating", "PodInitializing"}
_START_SECONDS = 120
_METRIC_EVENTS = {"db_sync": "DBSyncMetricEmissionDeferred", "ovn_db_sync": "OVNDBSyncMetricEmissionDeferred"}


def job_state(job: Manifest) -> str:
    if has_condition(job, "Failed"):
        return "failed"
    return "succeeded" if has_condition(job, "Complete") else "running"


def failure_of(job: Manifest) -> str:
    """Why the Job failed and where to read more, or nothing."""
    if job_state(job) != "failed":
        return ""
    failed, metadata = find_condition(job, "Failed") or {}, job["metadata"]
    cause = ": ".join(filter(None, (failed.get("reason"), failed.get("message"))))
    return f"{cause} (see kubectl logs -n {metadata['namespace']} job/{metadata['name']})".strip()


def run_job(
    run: Pass,
    cluster: Cluster,
    manifest: Manifest,
    metric: str | None,
    counted_as: str | None,
    acts_on: str | None,
    moment: JobMoment,
) -> Manifest:
    """Create the Job, or create it anew for another pod template or subject. One that is at work is left alone."""
    wanted = claimed(cluster, placed(cluster, manifest))
    template_hash = digest(json.dumps(wanted["spec"]["template"], sort_keys=True, separators=(",", ":")))
    subject = {_SUBJECT: acts_on} if acts_on else {}
    identity = {_TEMPLATE_HASH: template_hash, **subject}
    wanted["metadata"].setdefault("annotations", {}).update(identity)
    moment.concerns(f"{wanted['metadata']['name']}-{digest_entries(identity)[:8]}")
    live = read_live(cluster, wanted)
    if live is not None:
        require_writable(cluster, live)
        # A Job that names no subject was made by a predecessor, and is taken to have the present one.
        current = identity.items() <= (subject | live["metadata"].get("annotations", {})).items()
        ended = job_state(live) != "running"
        if ended and metric:
            count_run(run, cluster, live, metric, counted_as or wanted["metadata"]["name"])
        if current:
            return _annotated(cluster, live, identity)
        if not ended and not _cannot_end(cluster, live):
            return live
    if moment.holds_back():
        return {**wanted, "status": {}}
    if live is not None:
        # In the foreground the name stays taken until the pods are gone, so two migrations never run side by side.
        cluster.delete(live, "Background" if ended else "Foreground")
    try:
        return cluster.create(wanted)
    except ApiError as error:
        if error.code != 409:
            raise
        # The old Job is still going away, which will wake the next pass.
        return {**wanted, "status": {}}


def _annotated(cluster: Cluster, job: Manifest, annotations: dict[str, str]) -> Manifest:
    """The Role on a target cluster may not allow it, and nothing else needs that right."""
    try:
        return cluster.patch(job, {"metadata": {"annotations": annotations}})
    except ApiError as error:
        if error.code != 403:
            raise
        cluster.run.warnings.append(f"Delete this Job once, or a change of what it acts on goes unnoticed: {error}")
        return job


def _cannot_end(cluster: Cluster, job: Manifest) -> bool:
    """It has no deadline, and neither a pod that does not start nor one that a sidecar holds open uses up a retry."""

    def is_overdue(found: Manifest) -> bool:
        return cluster.run.clock.seconds_since(found["metadata"]["creationTimestamp"]) > _START_SECONDS

    pods = cluster.list(_POD, job["spec"].get("selector", {}).get("matchLabels"), job["metadata"]["namespace"])
    if not pods:
        # A quota or an admission policy refuses them.
        return is_overdue(job)
    unfinished = [pod for pod in pods if not has_ended(pod)]
    return bool(unfinished) and all(
        held_open(pod, cluster.run.clock, job) or (_is_unstarted(pod) and (_is_held_up(pod) or is_overdue(pod)))
        for pod in unfinished
    )


def _container_states(pod: Manifest) -> list[Manifest]:
    return [container.get("state", {}) for container in pod["status"].get("containerStatuses", ())]


def _is_unstarted(pod: Manifest) -> bool:
    """A pod is also Pending while its migration runs beside a sidecar that waits."""
    return pod["status"]["phase"] == "Pending" and not any("running" in state for state in _container_states(pod))


def _is_held_up(pod: Manifest) -> bool:
    waits_for = {state["waiting"].get("reason") for state in _container_states(pod) if "waiting" in state}
    unschedulable = (find_condition(pod, "PodScheduled") or {}).get("reason") == "Unschedulable"
    return unschedulable or not waits_for <= _STARTING


def newest_finished_run(cluster: Cluster, cron_job: Manifest) -> Manifest | None:
    labels = cron_job["spec"]["jobTemplate"].get("metadata", {}).get("labels")
    runs = [
        job
        for job in cluster.list(JOB, labels, cron_job["metadata"]["namespace"])
        if (controller_of(job) or {}).get("uid") == cron_job["metadata"]["uid"] and job_state(job) != "running"
    ]
    return max(runs, key=lambda job: (job["metadata"]["creationTimestamp"], job["metadata"]["name"]), default=None)


def count_run(run: Pass, cluster: Cluster, job: Manifest, metric: str, counted_as: str) -> bool:
    """Report a finished Job for the metrics. Returns whether no earlier pass had."""
    uid = job["metadata"]["uid"]
    annotation = f"cobaltcore.c5c3.io/last-{counted_as}-job-uid"
    if run.cr["metadata"].get("annotations", {}).get(annotation) == uid or cluster.is_planned(job):
        return False
    try:
        annotate(run, {annotation: uid})
    except StepError as error:
        message = f"The run of Job {job['metadata']['name']} will be counted by a later pass: {error}"
        run.emit("Warning", _METRIC_EVENTS[metric], message)
        return False
    state = job_state(job)
    ended = (find_condition(job, "Failed" if state == "failed" else "Complete") or {}).get("lastTransitionTime")
    started = job["metadata"]["creationTimestamp"]
    seconds = (datetime.fromisoformat(ended or started) - datetime.fromisoformat(started)).total_seconds()
    run.state.job_runs.append(JobRun(metric=metric, result=state, seconds=max(seconds, 0.0)))
    return True
