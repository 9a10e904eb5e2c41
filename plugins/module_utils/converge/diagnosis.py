"""A resource's tree, and why it is not Ready. The fields are those of `smalt status -o json`."""

import re
from dataclasses import dataclass, field, replace

from ..api.resources import KORC_KINDS, resource
from ..api.services import SATELLITE_KINDS, SERVICE_KINDS
from ..engine.beginning import SUSPENSION, is_paused, is_suspended
from ..kube.conditions import READY, find_condition
from ..kube.errors import ApiError
from ..kube.progress import PAST_DEADLINE, SUSPENDED, WRITE_LOOP, Progress, progress_of
from ..kube.readiness import observed
from ..kube.refusals import time_of_event
from .advice import next_step
from .blemishes import blemishes_of
from .causes import BACKING, Finding, deepest, examined, failing_pods, held_up_run
from .connection import Connection, Ref
from .family import PLANE
from .health import Health, health_of
from .inventory import Found, Inventory
from .notices import notices_of
from .upgrades import Stage, stages_of

_WORKLOADS = ("Deployment", "DaemonSet", "CronJob")
# These are in the tree only while something is wrong with them, which keeps it to one screen.
_HELPERS = (
    *map(resource, ("Job", "Database", "User", "Grant", "HTTPRoute", "KeystoneService", "Certificate")),
    *map(resource, ("SecretStore", "ExternalSecret", "PushSecret")),
    *map(resource, (*SATELLITE_KINDS, "KeystoneIdentityBackend")),
    *KORC_KINDS,
)
_PODS_SHOWN = 2
_ABOUT_PODS = re.compile(r"\b(Pod|Job|DaemonSet|Deployment) \S+/\S+: ")
_TELLING_NOTHING = ("", "NoStatus", "NotObserved", "NotAllReady", "Terminating")


@dataclass
class Node:
    apiVersion: str  # noqa: N815 (as in the manifest)
    kind: str
    namespace: str
    name: str
    cluster: str
    # ready, waiting, failed or deleting
    state: str
    reason: str
    message: str
    # A timestamp, or empty.
    since: str

    @property
    def ref(self) -> Ref:
        return Ref(self.kind, self.namespace, self.name)


@dataclass
class Branch(Node):
    paused: bool = False
    suspended: bool = False
    children: list["Branch"] = field(default_factory=list)


@dataclass
class Cause(Node):
    next: str = ""


@dataclass
class Diagnosis:
    ready: bool
    # done, reconciling, stalled or suspended
    progress: str
    cause: Cause | None
    # The operator that reconciles it. Empty for none, and None where this user may not list Leases.
    operator: str | None
    tree: Branch
    # Each service of a plane that is being upgraded, in order.
    stages: list[Stage]
    notices: list[str] = field(default_factory=list)


@dataclass
class Status:
    resources: list[Diagnosis]
    # What could not be looked at.
    warnings: list[str]


def status_of(connection: Connection, target: Ref | None = None, all_namespaces: bool = False) -> Status:
    inventory = Inventory(connection)
    return Status([diagnose(inventory, cr) for cr in inventory.resources(target, all_namespaces)], inventory.gaps)


def diagnose(inventory: Inventory, cr: Found) -> Diagnosis:
    return replace(_diagnosis(inventory, cr), notices=[*notices_of(cr.manifest), *blemishes_of(inventory, cr.manifest)])


def _diagnosis(inventory: Inventory, cr: Found) -> Diagnosis:
    failing: list[Found] = []
    tree = _branch(inventory, Finding(cr, health_of(cr.manifest)), failing)
    operator = _operator_of(inventory, cr)
    if tree.suspended:
        return _of_suspended(cr, operator, tree)
    said, serves = progress_of(cr.manifest), tree.state == "ready"
    finding: Finding | None
    if said and said.reason == WRITE_LOOP:
        finding, is_ready = Finding(cr, _of_progress(cr, said)), serves
    elif serves or (said and said.reason == PAST_DEADLINE):
        finding, is_ready = _behind_ready(inventory, cr, said, failing)
        is_ready &= serves
    else:
        finding, is_ready = _behind_condition(inventory, cr, said, failing), False
    if finding is None:
        return Diagnosis(True, "done", None, operator, tree, stages_of(cr.manifest))
    if serves:
        tree.state, tree.reason, tree.message = "waiting", "Degraded", "something broke after its last pass"
        if said:
            health = _of_progress(cr, said)
            tree.state, tree.reason, tree.message = health.state, health.reason, health.message
    cause = _cause(inventory, finding)
    is_stalled = said.is_stalled if said else cause.state == "failed"
    return Diagnosis(
        is_ready, "stalled" if is_stalled else "reconciling", cause, operator, tree, stages_of(cr.manifest)
    )


def _behind_ready(
    inventory: Inventory, cr: Found, said: Progress | None, failing: list[Found]
) -> tuple[Finding | None, bool]:
    """The cause, and whether it is ready all the same. A stored Ready says nothing of what broke after its pass."""
    below = [found for found in failing if found.ref.kind in (*_WORKLOADS, *SERVICE_KINDS, *BACKING)]
    scheduled = [deepest(inventory, found) for found in below if found.ref.kind == "CronJob"]
    serving = [deepest(inventory, found) for found in below if found.ref.kind != "CronJob"]
    if failed := next((one for one in serving if one.health.state == "failed"), None):
        return failed, False
    telling = [one for one in serving if one.is_telling]
    if said:
        meant = (one for one in telling if said.reason in (one.health.reason, PAST_DEADLINE))
        return next(meant, Finding(cr, _of_progress(cr, said))), True
    return next(iter(telling + scheduled), None), not telling


def _behind_condition(inventory: Inventory, cr: Found, said: Progress | None, failing: list[Found]) -> Finding:
    """The pass may have seen pods that no condition leads to, such as those of a site's Job."""
    finding = deepest(inventory, cr)
    if finding.subject.key != cr.key or not (said and _ABOUT_PODS.search(said.message)):
        return finding
    below = (deepest(inventory, found) for found in failing if found.ref.kind in (*_WORKLOADS, "Job"))
    return next((one for one in below if one.health.reason == said.reason), Finding(cr, _of_progress(cr, said)))


def _of_suspended(cr: Found, operator: str | None, tree: Branch) -> Diagnosis:
    """No pass looks at it, so it is ready if it was and nothing below it has failed since."""
    is_ready = tree.state == "ready" and all(child.state != "failed" for child in tree.children)
    since = (find_condition(cr.manifest, SUSPENDED) or {}).get("lastTransitionTime", "")
    health = Health("waiting", SUSPENDED, SUSPENSION, since)
    cause = Cause(*_identity(cr), **vars(health), next=next_step(Finding(cr, health)))
    return Diagnosis(is_ready, "suspended", cause, operator, tree, stages_of(cr.manifest))


def _of_progress(cr: Found, said: Progress) -> Health:
    since = (find_condition(cr.manifest, said.state) or {}).get("lastTransitionTime", "")
    return Health("failed" if said.is_stalled else "waiting", said.reason, said.message, since)


def _identity(found: Found) -> tuple[str, str, str, str, str]:
    return found.manifest["apiVersion"], *found.ref, found.cluster


def _branch(inventory: Inventory, finding: Finding, failing: list[Found]) -> Branch:
    subject, health = finding
    suspended = is_suspended(subject.manifest)
    if suspended and (find_condition(subject.manifest, READY) or {}).get("status") == "True":
        health = Health("ready")
    shown: tuple[str, ...] = ()
    if subject.ref.kind == PLANE:
        shown = (*BACKING, *SERVICE_KINDS)
    elif subject.is_reconciled or subject.ref.kind in SERVICE_KINDS:
        shown = _WORKLOADS
    children = inventory.owned(subject, map(resource, shown))
    if shown:
        children += (one for one in inventory.owned(subject, _HELPERS) if not health_of(one.manifest).is_fine)
    pods = failing_pods(inventory, subject)[: 1 if subject.ref.kind == "Job" else _PODS_SHOWN]
    if run := held_up_run(inventory, subject):
        children.append(run)
    if pods or run or not health.is_fine:
        failing.append(subject)
    below = (*(Finding(child, examined(inventory, child)) for child in children), *pods)
    branches = [_branch(inventory, one, failing) for one in below]
    return Branch(
        *_identity(subject),
        **vars(health),
        paused=is_paused(subject.manifest),
        suspended=suspended,
        children=branches,
    )


def _cause(inventory: Inventory, finding: Finding) -> Cause:
    subject, health = finding
    step = ""
    if subject.is_reconciled and (health.reason in _TELLING_NOTHING or not observed(subject.manifest)):
        health, step = _without_a_condition(inventory, subject, health)
    return Cause(*_identity(subject), **vars(health), next=step or next_step(Finding(subject, health)))


def _without_a_condition(inventory: Inventory, cr: Found, health: Health) -> tuple[Health, str]:
    """Either nobody runs its passes, or they end in an error that only an event carries."""
    kind, namespace, name = cr.ref
    argument, deleting = f"{kind.lower()}/{name} -n {namespace}", health.state == "deleting"
    work = "finish its deletion" if deleting else "reconcile its latest spec"
    errors = [event for event in inventory.events(cr) if event.get("reason") == "ReconcileError"]
    if errors and observed(cr.manifest):
        return Health("failed", "ReconcileError", errors[-1]["message"], time_of_event(errors[-1])), ""
    if is_paused(cr.manifest):
        paused = Health(health.state, "Paused", f"it is paused, so the operator does not {work}", health.since)
        return paused, f"Hand it back to the operator: smalt resume {argument}"
    if _operator_of(inventory, cr) == "":
        alone = Health(health.state, "NoOperator", f"no operator is running to {work}", health.since)
        command = f"smalt delete {argument}" if deleting else "smalt apply -f FILE"
        return alone, f"Start the operator, or do it from here: {command}"
    return health, ""


def _operator_of(inventory: Inventory, cr: Found) -> str | None:
    try:
        operator = inventory.connection.operator_of(cr.ref)
    except ApiError:
        return None
    return operator.holder if operator else ""
