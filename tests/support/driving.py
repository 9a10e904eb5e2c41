"""Driving one resource through real passes, by hand, with no operator."""

import copy
import time
from contextlib import suppress
from pathlib import Path

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES
from ansible_collections.smalt.openstack.plugins.module_utils.engine.overlay import merged
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Caller, Settings
from smalt.runner.passes import PassRequest
from smalt.shim.controllers import PLAYBOOKS
from smalt_sandbox import condition
from smalt_sandbox.errors import WaitTimeout

ROOT = Path(__file__).parents[2]
# The user that passes run as, so that the audit log tells Smalt's requests from the rest.
SMALT = "smalt"
# So much of the audit log is sure to have the start of each write that is still being answered.
_IN_FLIGHT_BYTES = 100_000
_KINDS = {known.qualified_name: f"{known.kind}.{known.group}".rstrip(".") for known in RESOURCES}


def example(file, namespace, patch=None):
    """The first document of an example file, in a namespace, with a merge patch applied."""
    document = next(yaml.safe_load_all((ROOT / "examples" / file).read_text()))
    document["metadata"]["namespace"] = namespace
    return merged(document, copy.deepcopy(patch or {}))


class Driven:
    """Passes run as the operator would run them, unless `settings` is None: then they are a workstation's."""

    def __init__(self, sandbox, runner, kubeconfig, kind, namespace, name):
        self.sandbox, self.api, self.runner, self.kubeconfig = sandbox, sandbox.api, runner, kubeconfig
        self.kind, self.namespace, self.name = kind, namespace, name
        self.settings = Settings()
        self.clock_offset = 0
        self.memo = ""
        self.mirror = ""
        self.record = None
        self.output = ""
        self._looked_up_to, self._written = 0, set()

    def run(self, *, playbook=None, kubeconfig=None, timeout=60, is_woken=False, **request):
        """One pass. Returns its record."""
        request = PassRequest(
            str(playbook or PLAYBOOKS[self.kind]),
            self.kind,
            self.namespace,
            self.name,
            kubeconfig=str(kubeconfig or self.kubeconfig),
            caller=Caller(self.settings, self.clock_offset, mirror=self.mirror, is_woken=is_woken),
            memo=self.memo,
            **request,
        )
        self._looked_up_to = max(self.sandbox.audit.mark() - _IN_FLIGHT_BYTES, 0)
        result = self.runner.run(request, timeout)
        self.record = result.record
        steps = (f"{step['outcome']:8} {name:26} {step['msg']}" for name, step in result.record.steps.items())
        self.output = "\n".join([*steps, result.output])
        if not request.check:
            self.memo = result.record.memo
        return result.record

    def run_until(self, predicate, what, timeout=90, **request):
        deadline = time.monotonic() + timeout
        while not predicate(record := self.run(**request)):
            assert time.monotonic() < deadline, f"no pass reached {what}; the last one said:\n{self.output}"
            if not record.changes and record.requeue not in (0, 1):
                with suppress(WaitTimeout):
                    self.api.wait_for(lambda: self.has_news(record), "news", timeout=2)
        return record

    def converge(self, **request):
        """Until a pass finds it ready and changes nothing."""
        return self.run_until(
            lambda record: record.ready and record.outcome == "done" and not record.changes, "Ready", **request
        )

    def reach(self, kind, reason, **request):
        """Until the condition has this reason."""
        return self.run_until(lambda record: _reason(record, kind) == reason, f"{kind}: {reason}", **request)

    def delete(self, **request):
        """Delete it, and run passes until it is gone."""
        self.api.delete(self.kind, self.namespace, self.name)
        return self.run_until(lambda record: record.outcome == "gone", "its end", **request)

    def get(self):
        return self.api.get(self.kind, self.namespace, self.name)

    @property
    def status(self):
        return self.get().get("status", {})

    def condition(self, kind):
        """The stored status, reason and message."""
        found = condition(self.get(), kind)
        return found.get("status"), found.get("reason"), found.get("message")

    def edit(self, **spec):
        return self.api.patch(self.kind, self.namespace, self.name, {"spec": spec})

    def annotate(self, annotations):
        return self.api.patch(self.kind, self.namespace, self.name, {"metadata": {"annotations": annotations}})

    def child(self, kind, suffix=""):
        return self.api.get(kind, self.namespace, self.name + suffix)

    def events(self, reason=None):
        """The stored events about it, as (type, reason, message)."""
        selector = f"involvedObject.kind={self.kind},involvedObject.name={self.name}"
        events = sorted(
            self.api.list("Event", self.namespace, fields=selector),
            key=lambda event: int(event["metadata"]["resourceVersion"]),
        )
        return [
            (event["type"], event["reason"], event["message"]) for event in events if reason in (None, event["reason"])
        ]

    def writes_since(self, mark, **filters):
        return self.sandbox.audit.writes(mark, user=SMALT, **filters)

    def has_news(self, record):
        """Only what somebody has written since the pass began is read again."""
        since, self._looked_up_to = self._looked_up_to, self.sandbox.audit.mark()
        self._written |= {(one.resource, one.name) for one in self.sandbox.audit.writes(since)}
        for read in reversed(record.reads):
            plural = read["resource"].partition(".")[0]
            if read["name"] and not read["cluster"] and self._written & {(plural, read["name"]), (plural, "")}:
                found = self.api.get(_KINDS[read["resource"]], read["namespace"], read["name"])
                if [*read["versions"].values()] != ([found["metadata"]["resourceVersion"]] if found else []):
                    return True
        self._written.clear()
        return False


def _reason(record, kind):
    return next((found["reason"] for found in record.conditions if found["type"] == kind), None)
