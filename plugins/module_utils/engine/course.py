"""The course of a pass as one task sees it: the resource, and the ways to report on the current step."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ..api.neighbours import missing_crd
from ..api.resources import Manifest
from ..kube.clock import Clock
from ..kube.conditions import find_condition, is_current_and_true, new_condition
from ..kube.errors import NotServed, StepError, Wait
from ..kube.intervals import MISSING_CRD
from ..kube.progress import Progress
from ..manifests import ManifestError, read_manifests
from . import overlay
from .journal import Entry, journal_at
from .record import MANAGEMENT_CLUSTER, Settings, StepReport
from .site.folder import Site, load_site
from .state import WHOLE_PASS, PassState


@dataclass(frozen=True)
class Step:
    name: str = ""
    # The condition that reports on the step.
    condition: str = ""
    # A member of a group never keeps the members after it from running.
    grouped: bool = False
    # In such a group only a wait lets them run.
    errors_end_pass: bool = False
    # A site's hook may use any part of what it reads.
    is_sites: bool = False


class Course:
    def __init__(self, state: PassState, step: Step, check_mode: bool, diff_mode: bool) -> None:
        self.state = state
        self.step = step
        self.check_mode = check_mode
        self.diff_mode = diff_mode
        self.changed = False
        self.diffs: list[dict[str, str]] = []
        self.warnings: list[str] = []

    @property
    def cr(self) -> Manifest:
        return self.state.cr

    @property
    def clock(self) -> Clock:
        return Clock(self.state.clock_offset, self.note_unwatchable)

    def note_unwatchable(self) -> None:
        """The pass depends on something that no watch reports: the time, a probe or a refused request."""
        self.state.unwatchable = True

    def confirm_reads(self) -> None:
        """Before a write, on whichever cluster, that no later pass could take back."""

    @property
    def name(self) -> str:
        return str(self.cr["metadata"]["name"])

    @property
    def namespace(self) -> str:
        return str(self.cr["metadata"]["namespace"])

    @property
    def settings(self) -> Settings:
        return Settings(**self.state.settings)

    @property
    def site(self) -> Site:
        return load_site(self.state.site)

    @property
    def children_cluster_name(self) -> str:
        return str(self.cr.get("spec", {}).get("targetClusterRef", {}).get("name", MANAGEMENT_CLUSTER))

    @cached_property
    def seeds(self) -> dict[str, Manifest]:
        """Read again by each task, because a seeded Secret's values must not enter the state."""
        if not self.state.seed_file:
            return {}
        try:
            return overlay.index_seeds(read_manifests(self.state.seed_file), self.namespace)
        except ManifestError as error:
            raise StepError(str(error)) from None

    @property
    def planned(self) -> Mapping[str, Manifest | None]:
        """Check mode's overlay: what each object would be (None: deleted)."""
        return journal_at(self.state.journal).planned if self.state.journal else self.state.planned

    def plan(self, entry: Entry) -> None:
        if self.state.journal:
            journal_at(self.state.journal).append(entry)
        else:
            self.state.planned[entry.key] = entry.planned and overlay.without_values(entry.planned)

    def condition(self, kind: str) -> Manifest | None:
        """The condition as this pass has set it, or else as it is stored."""
        return self.state.conditions[kind] if kind in self.state.conditions else find_condition(self.cr, kind)

    @property
    def holding(self) -> list[str]:
        """The types of the conditions that are true now, at this generation."""
        stored = {condition["type"]: condition for condition in self.cr.get("status", {}).get("conditions", ())}
        conditions = stored | self.state.conditions
        return sorted(kind for kind, found in conditions.items() if found and is_current_and_true(found, self.cr))

    @property
    def gates(self) -> list[str]:
        """Those that a later step may go by. A step that halts without a word leaves an earlier pass's standing."""
        halted = {report["condition"] for report in self.state.steps.values() if report["outcome"] != "done"}
        return [kind for kind in self.holding if kind in self.state.conditions or kind not in halted]

    def holds(self, kind: str) -> bool:
        return kind in self.holding

    def set_condition(
        self, kind: str, status: bool, reason: str, message: str, event: str = "", event_reason: str = ""
    ) -> None:
        """With an event type, also emit an event if this differs from what is stored."""
        for crd in () if status else self.state.missing_crds.get(self.step.name, ()):
            message += "" if crd in message else f" ({missing_crd(crd)})"
            message = message.replace(missing_crd(crd), self.why_missing(crd))
        condition = new_condition(kind, status, reason, message, self.cr["metadata"].get("generation", 0))
        self.state.conditions[kind] = condition
        stored = find_condition(self.cr, kind) or {}
        if event and any(stored.get(key) != condition[key] for key in ("status", "reason", "message")):
            self.emit(event, event_reason or reason, message)
        if self.step.name and kind == self.step.condition and self.report["outcome"] == "done":
            self.report["msg"] = f"{reason}: {message}" if message else reason

    def note_progress(self, cause: Progress | None, requeue: float | None = None) -> None:
        """The resource is Reconciling or Stalled for this cause, if there is one. The step goes on."""
        if cause:
            self.state.progress.append([self.step.name, *cause])
            self.requeue_within(requeue)

    def emit(self, event_type: str, reason: str, message: str) -> None:
        """Queue an event. It is sent after the status, so a transition that was not stored is not announced."""
        self.state.events.append({"type": event_type, "reason": reason, "message": message})

    def note_missing_crd(self, crd: str, cluster: str) -> None:
        # Discovery lags behind the CRD's own event.
        self.note_unwatchable()
        self.state.missing_crds.setdefault(self.step.name, {}).setdefault(crd, cluster)

    def why_missing(self, crd: str) -> str:
        return missing_crd(crd)

    @property
    def report(self) -> StepReport:
        fresh = StepReport(outcome="done", msg="", condition=self.step.condition, seconds=0.0)
        return self.state.steps.setdefault(self.step.name, fresh)

    def requeue_within(self, seconds: float | None) -> None:
        if seconds is not None:
            self.state.requeue = seconds if self.state.requeue is None else min(seconds, self.state.requeue)

    def end_step(self) -> None:
        """Skip the rest of this step, and go on with the next."""
        if self.state.stopped != WHOLE_PASS:
            self.state.stopped = self.step.name

    def wait(self, message: str, requeue: float | None) -> None:
        self.requeue_within(requeue)
        self._halt("waiting", message)

    def fail(self, message: str) -> None:
        self._halt("failed", message)

    def start_over(self) -> None:
        """End the pass, since later steps would go by what this one has stored before."""
        self.note_unwatchable()
        self.wait("Something has changed since the pass read it, so the next pass reads it again", 0)
        self.state.stopped = WHOLE_PASS

    def _halt(self, outcome: str, message: str) -> None:
        self.report["outcome"], self.report["msg"] = outcome, message
        self.end_step()
        if not self.step.grouped or (outcome == "failed" and self.step.errors_end_pass):
            self.state.stopped = WHOLE_PASS

    def stop_for(self, cause: Wait | StepError, condition: str = "") -> None:
        """End the step as the exception says, and report it on a condition where there is a reason."""
        if isinstance(cause, NotServed):
            cause = Wait("CRDNotInstalled", str(cause), MISSING_CRD)
        condition, message = condition or self.step.condition, str(cause)
        if condition and cause.reason:
            self.set_condition(condition, False, cause.reason, message, cause.event)
            message = f"{cause.reason}: {(self.condition(condition) or {})['message']}"
        if isinstance(cause, Wait):
            self.wait(message, cause.requeue)
        else:
            self.fail(message)

    def account_for_time(self) -> None:
        """Charge the step with the time since the last task ended, templating included."""
        now = time.monotonic()
        if self.step.name:
            self.report["seconds"] = round(self.report["seconds"] + now - self.state.last_task_end, 4)
        self.state.last_task_end = now
