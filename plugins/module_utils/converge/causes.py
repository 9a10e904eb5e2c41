"""Following a false condition down to the deepest thing that is wrong."""

import json
import re
from dataclasses import replace
from typing import NamedTuple

from ..api.kinds import KINDS
from ..api.resources import KORC_GROUP, KORC_KINDS, Manifest, Resource, resource
from ..api.services import SATELLITE_KINDS, SERVICE_KINDS
from ..kube.conditions import first_unmet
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


class Finding(NamedTuple):
    subject: Found
    health: Health


def deepest(inventory: Inventory, subject: Found, depth: int = 0) -> Finding:
    """`subject` itself, unless something that it waits for is at fault."""
    health = health_of(subject.manifest)
    if pods := failing_pods(inventory, subject):
        return _with_pod(inventory, subject, health, pods[0])
    condition = first_unmet(subject.manifest) if "c5c3.io/" in subject.manifest["apiVersion"] else None
    if condition and depth < _MAX_DEPTH:
        health = of_condition(condition)
        if culprit := _culprit(inventory, subject, condition):
            return deepest(inventory, culprit, depth + 1)
    # External Secrets keeps the cause out of its conditions.
    if subject.manifest["apiVersion"].startswith("external-secrets.io/") and not health.is_fine:
        said = _last_warning(inventory, subject).get("message", "")
        if said not in health.message:
            health = replace(health, message=f"{health.message}: {said}")
    return Finding(subject, health)


def failing_pods(inventory: Inventory, workload: Found) -> list[Found]:
    """The worst and newest first. A Job's pod that is merely at work is not among them."""
    judged = [(health_of(pod.manifest), pod) for pod in inventory.pods(workload)]
    if workload.ref.kind == "Job":
        judged = [] if health_of(workload.manifest).is_fine else [one for one in judged if one[0].reason != "NotReady"]
    judged.sort(key=lambda one: (one[0].state == "failed", one[1].manifest["metadata"]["creationTimestamp"]))
    return [pod for health, pod in reversed(judged) if health.state in ("failed", "waiting")]


def _with_pod(inventory: Inventory, workload: Found, health: Health, pod: Found) -> Finding:
    detail = health_of(pod.manifest)
    if workload.ref.kind == "Job" and health.state == "failed":
        return Finding(workload, replace(health, reason="Failed", message=detail.message or health.message))
    # A failed mount or probe shows only in the pod's events.
    if detail.reason in ("Starting", "NotReady") and (warning := _last_warning(inventory, pod)):
        detail = replace(detail, reason=warning.get("reason", ""), message=warning.get("message", ""))
    return Finding(pod, detail)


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
