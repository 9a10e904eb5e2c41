"""One namespace in which a resource and its dependents get real passes through a fault proxy."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from smalt_sandbox import WaitTimeout, wait_for
from tests.support.disturbances import AtWrite, Disturbance
from tests.support.driving import Driven
from tests.support.end_states import end_state

# Deadlines must not run out because a machine is slow, so the passes' clock is behind the API server's.
_CLOCK_OFFSET = -3600
# A whole plane, on cores that three workers share.
_PATIENCE = 480


class Trial:
    """`invariants` are called after each pass. `playbooks` replaces Smalt's by kind, to plant a fault."""

    def __init__(self, sandbox, runner, proxy, namespace, playbooks):
        self.sandbox, self.api, self.namespace = sandbox, sandbox.api, namespace
        self._runner, self._proxy, self._playbooks = runner, proxy, playbooks
        self._disturbance = Disturbance(AtWrite())
        self._dependents = {}
        self.invariants = []
        self.dependent_kinds = ()
        self.diff = False
        self.clock_offset = _CLOCK_OFFSET
        self.main = None

    def create(self, manifest):
        self.api.create(manifest)
        self.main = self._driven(manifest["kind"], manifest["metadata"]["name"])
        return self.main

    def disturb(self, disturbance):
        self._proxy.clear()
        self._disturbance = disturbance
        disturbance.install(self._proxy)

    def set_clock(self, seconds_ago):
        """Time wakes every resource."""
        self.clock_offset = _CLOCK_OFFSET - seconds_ago
        for driven in filter(None, (self.main, *self._dependents.values())):
            driven.clock_offset, driven.done_with = self.clock_offset, None

    def forget(self):
        """As an operator that has just started."""
        for driven in (self.main, *self._dependents.values()):
            driven.memo, driven.done_with = "", None

    def until(self, reached, what):
        """Until an undisturbed pass changes nothing, no dependent has work left, and `reached` holds for the record."""
        deadline = time.monotonic() + _PATIENCE
        while True:
            met = len(self._disturbance.met)
            record = self._rest(self.main)
            due = self._due_dependents()
            if not due and reached(record):
                return record
            for dependent, version in due:
                if self._rest(dependent).outcome in ("done", "gone"):
                    dependent.done_with = version
            if len(self._disturbance.met) > met:
                deadline = time.monotonic() + _PATIENCE
            outputs = (each.output for each in (self.main, *(dependent for dependent, _ in due)))
            assert time.monotonic() < deadline, "\n".join([f"no pass reached {what}; the last said:", *outputs])
            if not due or record.errors:
                with suppress(WaitTimeout):
                    wait_for(lambda: self.main.has_news(self.main.record), "news", timeout=2)

    def converge(self):
        return self.until(lambda record: record.ready and record.outcome == "done", "Ready")

    def delete(self):
        main = self.main
        self.api.delete(main.kind, self.namespace, main.name)

        def all_gone(record):
            return record.outcome == "gone" and not [*self._stored_dependents()]

        self.until(all_gone, "its end")

    def state(self):
        return end_state(self.sandbox, self.namespace)

    def _driven(self, kind, name):
        driven = Driven(self.sandbox, self._runner, self._proxy.kubeconfig, kind, self.namespace, name)
        driven.clock_offset, driven.done_with = self.clock_offset, None
        return driven

    def _rest(self, driven):
        is_last_word = False
        for _ in range(600):
            met = len(self._disturbance.met)
            record = driven.run(playbook=self._playbooks.get(driven.kind), diff=self.diff)
            assert not (is_last_word and record.changes), f"work was left with no retry: {record.changes}"
            # The operator would run no further pass, so this loop must not be what heals the fault.
            is_last_word = len(self._disturbance.met) > met and _asks_for_no_pass(driven)
            self._disturbance.after_pass(driven)
            is_last_word &= not self._disturbance.wakes_everything
            for invariant in self.invariants:
                invariant()
            if len(self._disturbance.met) == met and not record.changes and record.requeue not in (0, 1):
                return record
        raise AssertionError(f"{driven.kind} {driven.name} never comes to rest:\n{driven.output}")

    def _stored_dependents(self):
        return (found for kind in self.dependent_kinds for found in self.api.list(kind, self.namespace))

    def _due_dependents(self):
        due = []
        for found in self._stored_dependents():
            key = (found["kind"], found["metadata"]["name"])
            dependent = self._dependents.setdefault(key, self._driven(*key))
            version = (found["metadata"]["uid"], found["metadata"]["generation"])
            if dependent.done_with != version or dependent.has_news(dependent.record):
                due.append((dependent, version))
        return due


def _asks_for_no_pass(driven):
    record = driven.record
    return record.outcome == "done" and record.requeue is None and not driven.has_news(record)


@contextmanager
def open_trial(sandbox, runner, kubeconfig, playbooks=None):
    with sandbox.namespace() as namespace, sandbox.fault_proxy(kubeconfig) as proxy:
        yield Trial(sandbox, runner, proxy, namespace, playbooks or {})


def side_by_side(function, cases):
    """A trial often waits for a neighbour, so a few run at once. All run, and the first failure is raised."""
    cases = list(cases)
    with ThreadPoolExecutor(3) as pool:
        futures = [pool.submit(function, case) for case in cases]
    failed = [(case, future.exception()) for case, future in zip(cases, futures, strict=True) if future.exception()]
    for case, error in failed:
        failed[0][1].add_note(f"Failed for {case}: {str(error)[:1500]}")
    return [future.result() for future in futures]
