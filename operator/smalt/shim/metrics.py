"""Prometheus metrics, under CobaltCore's names where it has one."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Record
from ansible_collections.smalt.openstack.plugins.module_utils.kube.conditions import READY, find_condition
from ansible_collections.smalt.openstack.plugins.module_utils.kube.progress import RECONCILING, STALLED
from smalt.shim.controllers import Controller
from smalt.shim.credential_metrics import CredentialMetrics
from smalt.shim.upgrade_metrics import UpgradeMetrics

_STEP_BUCKETS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
_JOB_BUCKETS = (1, 5, 10, 30, 60, 120, 300, 600)
_JOB_FAMILIES = {"db_sync": "database migration Jobs", "ovn_db_sync": "runs of the OVN sync"}
# Smalt's own steps, which CobaltCore's dashboards do not expect among the sub-reconcilers.
_BOOKKEEPING_STEPS = (
    "Deletion",
    "DuplicateGuard",
    "Finalizer",
    "KeystoneServiceGates",
    "KeystoneServiceSweep",
    "Tasks",
    "Upgrade",
    "UpgradeVerification",
)
# A time for each namespace and name.
_Since = dict[tuple[str, str], float]


class _Unfinished(Collector):
    """One series for each resource that is not done, with the reason of its root cause."""

    def __init__(self) -> None:
        # By kind.
        self.leading: dict[str, Callable[[], bool]] = {}
        self._conditions: dict[tuple[str, str, str], Manifest] = {}

    def observe(self, record: Record) -> None:
        key, status = (record.kind, record.namespace, record.name), {"status": {"conditions": record.conditions}}
        if record.cause and (condition := find_condition(status, record.cause.state)):
            self._conditions[key] = condition
        # A pass that could not begin knows no better than the last.
        elif record.conditions or record.outcome == "gone":
            self._conditions.pop(key, None)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        families = {
            state: GaugeMetricFamily(
                f"smalt_resource_{state.lower()}_seconds",
                f"How long the resource has been {state}",
                labels=["kind", "namespace", "name", "reason"],
            )
            for state in (RECONCILING, STALLED)
        }
        for key, condition in self._conditions.copy().items():
            if self.leading[key[0]]():
                seconds = time.time() - datetime.fromisoformat(condition["lastTransitionTime"]).timestamp()
                families[condition["type"]].add_metric([*key, condition["reason"]], max(seconds, 0))
        yield from families.values()


class ProcessMetrics:
    def __init__(self, registry: CollectorRegistry) -> None:
        self.registry = registry
        self.queue_depth = Gauge("smalt_queue_depth", "Resources that are due a pass", ["kind"], registry=registry)
        self.leader = Gauge("smalt_leader", "1 while this process holds the Lease", ["controller"], registry=registry)
        self.unready = Gauge("smalt_unready_resources", "Resources that are not Ready", ["kind"], registry=registry)
        self.longest_unready = Gauge(
            "smalt_longest_unready_seconds", "The longest that one of them has not been", ["kind"], registry=registry
        )
        self.unfinished = _Unfinished()
        registry.register(self.unfinished)
        self.pass_seconds = Histogram(
            "smalt_pass_duration_seconds",
            "Time that a pass takes",
            ["kind", "outcome"],
            buckets=_STEP_BUCKETS,
            registry=registry,
        )


class ControllerMetrics:
    def __init__(self, controller: Controller, process: ProcessMetrics, leading: Callable[[], bool]) -> None:
        self.process = process
        process.leader.labels(controller.name).set_function(leading)
        process.unfinished.leading |= dict.fromkeys(controller.playbooks, leading)
        self._unready_since: dict[str, _Since] = {kind: {} for kind in controller.playbooks}
        for kind, since in self._unready_since.items():
            process.unready.labels(kind).set_function(partial(_while_leading, leading, len, since))
            process.longest_unready.labels(kind).set_function(partial(_while_leading, leading, _longest, since))
        prefix, registry = controller.metrics_prefix, process.registry
        self._step_seconds = Histogram(
            f"{prefix}_reconcile_duration_seconds",
            "Time that a step takes",
            ["sub_reconciler"],
            buckets=_STEP_BUCKETS,
            registry=registry,
        )
        self._step_errors = Counter(
            f"{prefix}_reconcile_errors", "Steps that failed", ["sub_reconciler", "condition_type"], registry=registry
        )
        self._credentials = CredentialMetrics(leading)
        if "CredentialRotation" in controller.playbooks:
            registry.register(self._credentials)
        families = _JOB_FAMILIES if "Neutron" in controller.playbooks else {}
        self._upgrades = UpgradeMetrics(leading)
        if "ControlPlane" in controller.playbooks:
            registry.register(self._upgrades)
        self._job_runs = {
            family: Counter(
                f"{prefix}_{family}", f"Finished {noun}", ["neutron", "namespace", "result"], registry=registry
            )
            for family, noun in families.items()
        }
        self._job_seconds = {
            family: Histogram(
                f"{prefix}_{family}_duration_seconds",
                f"Duration of {noun}",
                ["neutron", "namespace"],
                buckets=_JOB_BUCKETS,
                registry=registry,
            )
            for family, noun in families.items()
        }

    def observe(self, record: Record, seconds: float) -> None:
        self.process.pass_seconds.labels(record.kind, record.outcome).observe(seconds)
        for name, step in record.steps.items():
            if name not in _BOOKKEEPING_STEPS:
                self._step_seconds.labels(name).observe(step["seconds"])
                if step["outcome"] == "failed":
                    self._step_errors.labels(name, step["condition"] or "UNKNOWN").inc()
        self._upgrades.observe(record)
        self._observe_readiness(record)
        self.process.unfinished.observe(record)
        self._observe_jobs(record)
        self._credentials.observe(record)

    def _observe_readiness(self, record: Record) -> None:
        since = self._unready_since[record.kind]
        if record.ready or record.outcome in ("gone", "paused", "suspended"):
            since.pop((record.namespace, record.name), None)
        elif ready := find_condition({"status": {"conditions": record.conditions}}, READY):
            since[record.namespace, record.name] = datetime.fromisoformat(ready["lastTransitionTime"]).timestamp()

    def _observe_jobs(self, record: Record) -> None:
        if record.kind != "Neutron":
            return
        own = {"neutron": record.name, "namespace": record.namespace}
        if record.outcome == "gone":
            for series in (*self._job_runs.values(), *self._job_seconds.values()):
                series.remove_by_labels(own)
            return
        for runs in self._job_runs.values():
            # A counter that began at 1 would show no increase, and so raise no alert.
            runs.labels(**own, result="failed")
        for run in record.job_runs:
            self._job_runs[run["metric"]].labels(**own, result=run["result"]).inc()
            self._job_seconds[run["metric"]].labels(**own).observe(run["seconds"])


def _while_leading(leading: Callable[[], bool], measure: Callable[[_Since], float], since: _Since) -> float:
    """A replica that has lost its Lease runs no pass that would tell it of a recovery."""
    return measure(since) if leading() else 0


def _longest(since: _Since) -> float:
    now = time.time()
    return now - min([now, *since.values()])
