"""One controller at work: events go into a queue for each kind, and workers turn them into passes."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import Manifest, Resource
from ansible_collections.smalt.openstack.plugins.module_utils.engine.parts import fingerprint_of
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import (
    MANAGEMENT_CLUSTER,
    Caller,
    Read,
    Record,
)
from ansible_collections.smalt.openstack.plugins.module_utils.kube.selectors import selects
from smalt.runner.passes import PassRequest, PassRunner
from smalt.shim.controllers import Controller
from smalt.shim.edits import Edits
from smalt.shim.metrics import ControllerMetrics
from smalt.shim.options import Options
from smalt.shim.wakeups import Wakeups
from smalt.shim.work_queue import Key, Urgency, WorkQueue

_LOG = logging.getLogger(__name__)
# A pass that asks for the next so soon is not polling: it has more to do.
_AT_ONCE_SECONDS = 1


class Reconciler:
    def __init__(
        self,
        controller: Controller,
        options: Options,
        runner: PassRunner,
        caller: Caller,
        metrics: ControllerMetrics,
        leading: threading.Event,
        is_watched: Callable[[Read], bool],
    ) -> None:
        self._controller = controller
        self._options = options
        self._runner = runner
        self._caller = caller
        self._metrics = metrics
        self._leading = leading
        self._is_watched = is_watched
        self._wakeups = Wakeups()
        self._queues = {kind: WorkQueue(options.concurrency) for kind in controller.playbooks}
        self._edits = Edits()
        self._memos: dict[Key, str] = {}
        self._stopping = False
        self._workers = [
            threading.Thread(target=self._work, args=(queue,), name=f"{kind} worker", daemon=True)
            for kind, queue in self._queues.items()
            for _ in range(options.concurrency)
        ]
        for kind, queue in self._queues.items():
            depth: Callable[[], float] = queue.__len__
            metrics.process.queue_depth.labels(kind).set_function(depth)

    def start(self) -> None:
        for worker in self._workers:
            worker.start()

    def stop(self) -> None:
        """Start no more passes."""
        self._stopping = True
        for queue in self._queues.values():
            queue.close()

    def join(self, deadline: float) -> None:
        for worker in self._workers:
            worker.join(max(deadline - time.monotonic(), 0))

    @property
    def alive(self) -> bool:
        return all(worker.is_alive() for worker in self._workers)

    def saw(self, cluster: str, resource: Resource, seen: Manifest, deleted: bool) -> None:
        sighting = self._wakeups.sighting_of(cluster, resource.qualified_name, seen, deleted)
        for key in self._wakeups.woken_by(sighting):
            self._queues[key.kind].add(key, Urgency.WAKE)

    def saw_listing(self, cluster: str, resource: Resource) -> None:
        woken = self._wakeups.woken_by_listing(cluster, resource.qualified_name)
        if cluster == MANAGEMENT_CLUSTER and resource.kind in self._queues:
            woken |= self._edits.known(resource.kind)
        for key in woken:
            self._queues[key.kind].add(key, Urgency.RESYNC)

    def saw_resource(self, kind: str, event_type: str | None, cr: Manifest) -> None:
        if kind not in self._queues:
            return
        metadata = cr["metadata"]
        key = Key(kind, metadata["namespace"], metadata["name"])
        if event_type == "DELETED" or not selects(self._options.settings.selector, metadata.get("labels")):
            # One more pass finds it gone, and drops what is kept for it.
            if self._edits.forget(key):
                self._queues[kind].add(key, Urgency.WAKE)
            return
        is_new = key not in self._edits
        if self._edits.calls_for_pass(key, fingerprint_of(cr)):
            reconciled = cr.get("status", {}).get("observedGeneration") == metadata.get("generation")
            self._queues[kind].add(key, Urgency.RESYNC if is_new and reconciled else Urgency.EDIT)

    def _work(self, queue: WorkQueue) -> None:
        while key := queue.take():
            while not self._leading.wait(1):
                if self._stopping:
                    return
            self._wakeups.pass_began(key)
            self._edits.pass_began(key)
            began = time.monotonic()
            record = self._pass(key, queue.urgency_of(key) == Urgency.WAKE)
            seconds = time.monotonic() - began
            self._metrics.observe(record, seconds)
            gone = record.outcome == "gone"
            is_outdated = self._wakeups.pass_ended(key, () if gone else record.reads)
            if is_outdated:
                queue.add(key, Urgency.WAKE)
            # It changed no child, and what it read has changed again or is about to.
            queue.note_burst(key, goes_on=(is_outdated or record.outcome == "waiting") and not record.changes)
            self._memos.pop(key, None)
            if self._edits.pass_ended(key, record.fingerprint, gone):
                queue.add(key, Urgency.EDIT)
            if record.memo and not gone:
                self._memos[key] = record.memo
            if record.errors:
                again_in: float | None = queue.failed(
                    key, slow=bool(record.unreachable) or seconds >= self._options.pass_timeout
                )
            else:
                again_in, urgency = (None, Urgency.RESYNC) if gone else self._next_timed_pass(record)
                queue.done(key, again_in, urgency)
            _log(record, seconds, again_in)

    def _next_timed_pass(self, record: Record) -> tuple[float, Urgency]:
        """Polling is pointless where a watch will report every change that could matter."""
        if record.requeue is None or (record.stable and all(map(self._is_watched, record.reads))):
            return max(self._options.sync_period, record.requeue or 0), Urgency.RESYNC
        if record.requeue > self._options.sync_period:
            # A date that is weeks away, such as a rotation's, must not put off the resync.
            return self._options.sync_period, Urgency.RESYNC
        return record.requeue, Urgency.WAKE if record.requeue <= _AT_ONCE_SECONDS else Urgency.RESYNC

    def _pass(self, key: Key, is_woken: bool) -> Record:
        options = self._options
        request = PassRequest(
            self._controller.playbooks[key.kind],
            *key,
            kubeconfig=options.kubeconfig,
            context=options.context,
            caller=replace(self._caller, is_woken=is_woken),
            memo=self._memos.get(key, ""),
        )
        try:
            result = self._runner.run(request, options.pass_timeout, self._leading.is_set)
        except (OSError, RuntimeError, ValueError) as error:
            message = f"the pass could not run: {error}"
            return Record(*key, outcome="failed", msg=message, errors=[message])
        for name, step in result.record.steps.items():
            _LOG.debug("%s/%s %s %s: %s", key.namespace, key.name, name, step["outcome"], step["msg"])
        for warning in result.record.warnings:
            _LOG.warning("%s/%s: %s", key.namespace, key.name, warning)
        return result.record


def _log(record: Record, seconds: float, again_in: float | None) -> None:
    stopped_at = next((name for name, step in record.steps.items() if step["outcome"] != "done"), None)
    details = {
        "kind": record.kind,
        "namespace": record.namespace,
        "resource": record.name,
        "outcome": record.outcome,
        "step": stopped_at,
        "changes": len(record.changes),
        "seconds": round(seconds, 3),
        "again_in": again_in,
    }
    _LOG.log(logging.ERROR if record.errors else logging.INFO, "%s", record.summary, extra=details)
