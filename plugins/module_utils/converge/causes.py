"""Following a false condition down to the deepest thing that is wrong."""

import json
import re
from dataclasses import replace
from typing import NamedTuple

from ..api.kinds import KINDS
from ..api.resources import KORC_GROUP, KORC_KINDS, Manifest, Resource, resource
from ..api.services import SATELLITE_KINDS, SERVICE_KINDS
from ..engine.consumers import has_ended
from ..engine.jobs import JOB, job_state
from ..kube.clock import Clock
from ..kube.conditions import first_unmet
from ..kube.pods import HELD_BY_SIDECAR, held_open, last_words, ousting_of, recent_ousting_of, unready_containers
from ..kube.refusals import REFUSED, refusal_in
from .family import is_owner
from .health import Health, health_of, of_condition
from .inventory import Found, Inventory

_KORC = " ".join(f"{kind.kind}.{KORC_GROUP}" for kind in KORC_KINDS)
# Which kinds can explain `Type/Reason`, most fundamental first. The first pattern that matches counts.
_EXPLAINED_BY = {
    r"/.*(Invalid|NotSupported|Mismatch|Rejected|Forbidden|NotFound|NotInstalled|Changed|Collision|Error$)": "",
    r"/(SecretStoreNotReady)": "Certificate SecretStore ClusterSecretStore",
    r"/WaitingFor(ControlPlane|AdminCredential)$": "ControlPlane",
    r"^InfrastructureReady/": "MariaDB Memcached RabbitmqCluster",
    r"/(ClusterNotReady|WaitingForDatabase)$": "MariaDB Database User Grant",
    r"^DatabaseReady/.*(Failed|InProgress)$": "Job",
    r"^(DeploymentReady|WorkersReady|DaemonSetReady|\w+APIReady)/|/UpgradeRollingUpdate": "Deployment DaemonSet",
    r"^HTTPRouteReady/": "HTTPRoute",
    r"^OVNDBSyncReady/": "Job",
    r"^(OVN\w*|Chassis)Ready/": "OVNCentral OVNChassis",
    r"^ServiceAccountsReady/|/.*Registration": "KeystoneService",
    r"/WaitingForOpenBao": "Certificate OpenBaoTenant OpenBaoCluster",
    r"/.*Messaging": "RabbitmqCluster ExternalSecret",
    r"^(KORC|AdminCredential|Catalog|Account)Ready/": f"{_KORC} PushSecret ExternalSecret KeystoneService",
    r"/.*(Credential|Secret)": "ExternalSecret PushSecret",
    rf"/WaitingFor(?P<kind>{'|'.join(SERVICE_KINDS)})$": "{kind}",
    r"/.*Backend": " ".join(SATELLITE_KINDS),
}
_MAX_DEPTH = 8
BACKING = ("MariaDB", "Memcached", "RabbitmqCluster", "OpenBaoCluster")
_RUN_BY_OTHERS = (*BACKING, *SERVICE_KINDS, "OVNCentral", "OVNChassis")
_WORKLOADS = (Resource("apps/v1", "StatefulSet", "statefulsets"), *map(resource, ("Deployment", "DaemonSet", "Job")))
_HELD_UP = ("Unschedulable", "SchedulingGated", "JobSuspended", HELD_BY_SIDECAR)


class Finding(NamedTuple):
    subject: Found
    health: Health

    @property
    def is_telling(self) -> bool:
        """More than a workload on its way up."""
        is_ousted = self.subject.ref.kind == "Pod" and ousting_of(self.subject.manifest) is not None
        return self.health.state == "failed" or self.health.reason in _HELD_UP or is_ousted


def deepest(inventory: Inventory, subject: Found, depth: int = 0) -> Finding:
    """`subject` itself, unless something that it waits for is at fault."""
    health = examined(inventory, subject)
    if (pods := failing_pods(inventory, subject)) and (health.reason != REFUSED or pods[0].health.state == "failed"):
        return _with_pod(inventory, subject, health, pods[0])
    if run := held_up_run(inventory, subject):
        return deepest(inventory, run, depth + 1)
    condition = first_unmet(subject.manifest) if "c5c3.io/" in subject.manifest["apiVersion"] else None
    if condition and depth < _MAX_DEPTH:
        health = of_condition(condition)
        if culprit := _culprit(inventory, subject, condition):
            return deepest(inventory, culprit, depth + 1)
    if subject.ref.kind in _RUN_BY_OTHERS and not subject.is_reconciled and health.state == "waiting":
        return _among_workloads(inventory, subject, condition) or Finding(subject, health)
    # External Secrets keeps the cause out of its conditions.
    if subject.manifest["apiVersion"].startswith("external-secrets.io/") and not health.is_fine:
        said = _last_warning(inventory, subject).get("message", "")
        if said not in health.message:
            health = replace(health, message=f"{health.message}: {said}")
    return Finding(subject, health)


def examined(inventory: Inventory, subject: Found) -> Health:
    """What an object says of itself, or else its controller's word that it may create no pod."""
    health, kind = health_of(subject.manifest), subject.ref.kind
    if kind == "CronJob" and health.is_fine and not subject.manifest["spec"].get("suspend"):
        last = {"metadata": {"creationTimestamp": subject.manifest.get("status", {}).get("lastScheduleTime", "")}}
        refusal = refusal_in(
            inventory.events(subject), [last, *(job.manifest for job in inventory.owned(subject, [JOB]))]
        )
    elif kind in ("DaemonSet", "Job", "StatefulSet") and health.state == "waiting":
        refusal = refusal_in(inventory.events(subject), (pod.manifest for pod in inventory.pods(subject)))
    else:
        return health
    return Health("failed", REFUSED, *refusal) if refusal else health


def failing_pods(inventory: Inventory, workload: Found) -> list[Finding]:
    """The worst and newest first. Not a Job's pod that is merely at work, nor one that has been replaced."""
    is_job, is_fine = workload.ref.kind == "Job", health_of(workload.manifest).is_fine
    judged = [Finding(pod, _health_of_pod(pod.manifest, workload.manifest)) for pod in inventory.pods(workload)]
    if is_job:
        judged = [] if is_fine else [one for one in judged if one.health.reason != "NotReady"]
    else:
        judged = [one for one in judged if not _is_replaced(one.subject.manifest, is_fine)]
    judged.sort(key=_gravity, reverse=True)
    return [one for one in judged if one.health.state in ("failed", "waiting")]


def held_up_run(inventory: Inventory, cron_job: Found) -> Found | None:
    """A run that cannot end, and so keeps the later ones from starting. How runs ended is its owner's to report."""
    jobs = inventory.owned(cron_job, [JOB]) if cron_job.ref.kind == "CronJob" else []
    running = (job for job in jobs if job_state(job.manifest) == "running")
    return next((job for job in running if deepest(inventory, job).is_telling), None)


def _health_of_pod(pod: Manifest, workload: Manifest) -> Health:
    health = health_of(pod)
    if workload["kind"] == "Job" and (held := held_open(pod, Clock(), workload)):
        return Health("failed" if held.is_stalled else "waiting", held.reason, held.message, health.since)
    return health


def _is_replaced(pod: Manifest, workload_is_fine: bool) -> bool:
    return has_ended(pod) and (workload_is_fine or not recent_ousting_of(pod, Clock()))


def _gravity(finding: Finding) -> tuple[bool, bool, bool, str]:
    pod = finding.subject.manifest
    return (
        finding.health.state == "failed",
        finding.is_telling,
        not has_ended(pod),
        pod["metadata"]["creationTimestamp"],
    )


def _with_pod(inventory: Inventory, workload: Found, health: Health, failing: Finding) -> Finding:
    pod, detail = failing
    if workload.ref.kind == "Job" and job_state(workload.manifest) == "failed":
        return Finding(workload, replace(health, reason="Failed", message=last_words(pod.manifest) or health.message))
    # A failed mount or probe shows only in the pod's events.
    if detail.reason in ("Starting", "NotReady") and (warning := _last_warning(inventory, pod)):
        said = "; ".join(filter(None, (unready_containers(pod.manifest), warning.get("message"))))
        detail = replace(detail, reason=warning.get("reason", ""), message=said)
    return Finding(pod, detail)


def _among_workloads(inventory: Inventory, neighbour: Found, condition: Manifest | None) -> Finding | None:
    """Another operator's status seldom says why its pods do not run. One that names a missing input knows better."""
    if condition and re.search("Secret|Credential", f"{condition['type']}/{condition.get('reason')}"):
        return None
    workloads = (one for one in inventory.owned(neighbour, _WORKLOADS) if not health_of(one.manifest).is_fine)
    return next((found for one in workloads if (found := deepest(inventory, one)).is_telling), None)


def _last_warning(inventory: Inventory, subject: Found) -> Manifest:
    return next((event for event in reversed(inventory.events(subject)) if event.get("type") == "Warning"), {})


def _culprit(inventory: Inventory, subject: Found, condition: Manifest) -> Found | None:
    """A failing object that the condition names, or else one that the subject owns or refers to."""
    kind = KINDS.get(subject.ref.kind)
    spec = json.dumps((kind.default(subject.manifest) if kind else subject.manifest).get("spec"))
    words = set(re.findall(r"[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?", condition.get("message", "")))
    failing = [
        found
        for found in inventory.around(subject, _kinds_behind(condition))
        if found.key != subject.key and not health_of(found.manifest).is_fine
    ]
    named = [found for found in failing if found.ref.name in words]
    related = [one for one in failing if is_owner(subject.manifest, one.manifest) or f'"{one.ref.name}"' in spec]
    # Of K-ORC's objects, most only wait for the one that has an error.
    return min(named or related, key=lambda found: health_of(found.manifest).state != "failed", default=None)


def _kinds_behind(condition: Manifest) -> list[Resource]:
    for pattern, kinds in _EXPLAINED_BY.items():
        if match := re.search(pattern, f"{condition['type']}/{condition.get('reason', '')}"):
            return [resource(kind) for kind in kinds.format_map(match.groupdict()).split()]
    return []
