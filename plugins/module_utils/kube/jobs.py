"""Running a Job to its end once for each pod template, and counting each finished run once."""

import json
from datetime import datetime

from ..api.resources import Manifest, resource
from ..digests import digest
from .applying import placed, read_live
from .cluster import Cluster
from .conditions import find_condition, has_condition
from .errors import ApiError, StepError
from .own_metadata import annotate
from .ownership import claimed, controller_of, require_writable
from .record import JobRun

JOB = resource("Job")
_TEMPLATE_HASH = "cobaltcore.c5c3.io/pod-spec-hash"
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


def run_job(cluster: Cluster, manifest: Manifest, metric: str | None, counted_as: str | None) -> Manifest:
    """Create the Job, or create it anew if a finished one had another pod template. A running one is left alone."""
    wanted = claimed(cluster, placed(cluster, manifest))
    template_hash = digest(json.dumps(wanted["spec"]["template"], sort_keys=True, separators=(",", ":")))
    wanted["metadata"].setdefault("annotations", {})[_TEMPLATE_HASH] = template_hash
    live = read_live(cluster, wanted)
    if live is not None:
        require_writable(cluster, live)
        current = live["metadata"].get("annotations", {}).get(_TEMPLATE_HASH) == template_hash
        if job_state(live) == "running":
            return live
        if metric:
            count_run(cluster, live, metric, counted_as or wanted["metadata"]["name"])
        if current:
            return live
        cluster.delete(live)
    try:
        return cluster.create(wanted)
    except ApiError as error:
        if error.code != 409:
            raise
        # The old Job is still going away, which will wake the next pass.
        return {**wanted, "status": {}}


def newest_finished_run(cluster: Cluster, cron_job: Manifest) -> Manifest | None:
    labels = cron_job["spec"]["jobTemplate"].get("metadata", {}).get("labels")
    runs = [
        job
        for job in cluster.list(JOB, labels, cron_job["metadata"]["namespace"])
        if (controller_of(job) or {}).get("uid") == cron_job["metadata"]["uid"] and job_state(job) != "running"
    ]
    return max(runs, key=lambda job: (job["metadata"]["creationTimestamp"], job["metadata"]["name"]), default=None)


def count_run(cluster: Cluster, job: Manifest, metric: str, counted_as: str) -> bool:
    """Report a finished Job for the metrics. Returns whether no earlier pass had."""
    run, uid = cluster.run, job["metadata"]["uid"]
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
