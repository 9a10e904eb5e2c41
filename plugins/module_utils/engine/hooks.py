"""When a site's hook runs.

A step's hook runs in each pass. A moment's runs until it has succeeded once for its occasion, which an annotation of
the resource remembers: the status would not survive a restore.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..kube.errors import StepError
from .own_metadata import annotate, set_finalizers
from .run import Pass
from .state import WHOLE_PASS
from .steps import DELETION, playbook_of

# Keeps a resource until the hooks for its deletion have run.
FINALIZER = "smalt/site-hooks"
# Present only while that hook waits or fails, since Ready is true by then.
AFTER_READY = "AfterReadyHookDone"
BEGUN, ENDED = "begun", "ended"
_FAILED = "HookFailed"


class Mark(NamedTuple):
    """A moment's latest occasion. It has begun once the hook before it has succeeded, and ended after the other."""

    occasion: str = ""
    stage: str = ""


class JobMoment:
    """Each time that a Job is about to be created is a new occasion, unless the last try of it has not ended."""

    def __init__(self, run: Pass, moment: str | None) -> None:
        self._run = run
        self._has_hooks = bool(moment) and has_hooks_at(run, str(moment))
        self._mark = mark_of(run, str(moment))
        self._job = ""
        self.occasion = ""
        # Whether the hook before it is due.
        self.is_due = False

    def concerns(self, job: str) -> None:
        self._job = job
        self.occasion = self._mark.occasion if self._mark.occasion.startswith(f"{job}-") else ""

    def holds_back(self) -> bool:
        if self._has_hooks and not (self.occasion and self._mark.stage == BEGUN):
            count = self._mark.occasion.rpartition("-")[2][:9]
            self.occasion, self.is_due = f"{self._job}-{int(count) + 1 if count.isdecimal() else 1}", True
        # A plan goes on to show the Job.
        return self.is_due and not self._run.check_mode


def has_hooks_at(run: Pass, point: str) -> bool:
    return run.site.has_hooks_at(run.cr["kind"], point)


def mark_of(run: Pass, moment: str) -> Mark:
    occasion, _, stage = run.cr["metadata"].get("annotations", {}).get(_annotation(moment), "").rpartition(" ")
    return Mark(occasion, stage)


def enter(run: Pass, hook: str, occasion: str | None) -> bool:
    """Whether the hook is due."""
    side, _, point = hook.partition("_")
    mark = mark_of(run, point)
    if occasion is None or run.state.released:
        is_due = True
    else:
        is_due = mark.occasion != occasion if side == "before" else mark == Mark(occasion, BEGUN)
    if is_due:
        # Ansible's own modules look at things that no watch reports.
        run.note_unwatchable()
    return is_due


def leave(run: Pass, hook: str, occasion: str | None) -> None:
    side, _, point = hook.partition("_")
    if occasion is not None and not run.state.released:
        annotate(run, {_annotation(point): f"{occasion} {BEGUN if side == 'before' else ENDED}"})
    if hook == "before_migration":
        # Only the next pass creates the Job, and no event would start it.
        run.note_unwatchable()
        run.requeue_within(1)


def abandon(run: Pass, hook: str) -> None:
    """The occasion will not succeed, and by another try what the hook before it did is stale."""
    point = hook.partition("_")[2]
    if (mark := mark_of(run, point)).stage == BEGUN:
        annotate(run, {_annotation(point): f"{mark.occasion} {ENDED}"})


def forget(run: Pass, moments: Iterable[str]) -> None:
    annotate(run, dict.fromkeys(map(_annotation, moments)))


def failure(run: Pass, hook: str, task: str, cause: str) -> StepError:
    subject = f"the site's hook {playbook_of(run.cr['kind'])}/{hook}"
    return StepError(f'{subject} failed at "{task}": {cause}', _FAILED, "Warning")


def reopen(run: Pass) -> None:
    """A step that ended early is done all the same, so the hook after it runs."""
    state = run.state
    has_ended = state.stopped == (WHOLE_PASS if run.step.name == DELETION else run.step.name)
    if has_ended and state.steps.get(run.step.name, {"outcome": ""})["outcome"] == "done":
        state.stopped = ""


def hold_for_deletion(run: Pass) -> None:
    if "deletionTimestamp" not in run.cr["metadata"]:
        set_finalizers(run, [FINALIZER], present=has_hooks_at(run, "deletion"))


def release_after_deletion(run: Pass) -> None:
    """Also where the site has no such hook any more."""
    deletion = run.state.steps.get(DELETION)
    if deletion and deletion["outcome"] == "done" and FINALIZER in run.cr["metadata"].get("finalizers", ()):
        set_finalizers(run, [FINALIZER], present=False)


def _annotation(moment: str) -> str:
    return f"smalt/hook-{moment}"
