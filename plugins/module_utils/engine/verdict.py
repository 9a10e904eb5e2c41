"""How a pass ends: whether the resource is Ready, and if it is not done, the one cause that it reports."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..api.resources import Manifest
from ..kube.conditions import READY, first_unmet, is_current_and_true, merge_conditions, new_condition
from ..kube.progress import NEED_A_PERSON_IF_LASTING, PAST_DEADLINE, RECONCILING, STALLED, Progress, published
from .course import Course
from .record import StepReport
from .rollouts import worst
from .state import WHOLE_PASS
from .steps import conditions_behind_ready, steps_of
from .write_loops import write_loops

# A step that has failed in every pass for this long is not going to heal by itself.
_FAILING_SECONDS = 120
_FAILING_SINCE = "failing_since"


class Verdict(NamedTuple):
    # None where the kind has no Ready yet.
    ready: Manifest | None
    progress: Progress | None
    left_out: list[str]


def will_be_done(run: Course, ready_when: Sequence[str] = ()) -> bool:
    """Whether `finish`, called now, would store Ready with neither Reconciling nor Stalled. Changes nothing."""
    if run.state.verdict or "deletionTimestamp" in run.cr["metadata"]:
        return False
    ready, progress, _ = verdict_of(run, ready_when)
    return progress is None and ready is not None and is_current_and_true(ready, run.cr)


def verdict_of(run: Course, ready_when: Sequence[str] = ()) -> Verdict:
    left_out = _steps_left_out(run)
    ready = _ready(run, [*conditions_behind_ready(run.cr["kind"]), *ready_when], left_out)
    # A pass that skips a step cannot tell that its work has ended.
    earlier = published(run.cr) if left_out and not run.state.verdict else None
    progress = worst((*_causes(run, ready), earlier))
    if progress and progress.reason == PAST_DEADLINE:
        ready = _ready_condition(run, False, progress.reason, progress.message)
    return Verdict(ready, progress, left_out)


def remember_failures(run: Course) -> None:
    """Since when each step has failed without a break."""
    earlier = run.state.memo.pop(_FAILING_SINCE, {})
    failed = [name for name, report in run.state.steps.items() if _is_failing(report)]
    if failed:
        run.state.memo[_FAILING_SINCE] = {name: earlier.get(name, run.clock.timestamp()) for name in failed}


def _is_failing(report: StepReport) -> bool:
    is_refused = report["outcome"] == "waiting" and report["msg"].partition(":")[0] in NEED_A_PERSON_IF_LASTING
    return is_refused or report["outcome"] == "failed"


def _steps_left_out(run: Course) -> list[str]:
    """The kind's steps in which no module has run, apart from those after the one that ended the pass."""
    steps, state = steps_of(run.cr["kind"]), run.state
    if state.stopped == WHOLE_PASS and not state.is_cut_short:
        steps = steps[: max((index for index, step in enumerate(steps) if step.name in state.steps), default=0)]
    return [step.name for step in steps if not (step.name in state.steps or step.is_optional)]


def _ready(run: Course, conditions: Sequence[str], left_out: Sequence[str]) -> Manifest | None:
    """A condition that this generation has not reached counts as not ready, whatever it said of an older one."""
    if not conditions or READY in run.state.conditions:
        return run.condition(READY)
    if not all(map(run.holds, conditions)):
        return _ready_condition(run, False, "NotAllReady", "One or more sub-conditions are not ready")
    if not left_out:
        return _ready_condition(run, True, "AllReady", "All sub-conditions are ready")
    if not run.holds(READY):
        return _ready_condition(run, False, "NotAllReady", f"The last pass left out the steps {', '.join(left_out)}")
    return run.condition(READY)


def _ready_condition(run: Course, status: bool, reason: str, message: str) -> Manifest:
    return new_condition(READY, status, reason, message, run.cr["metadata"].get("generation", 0))


def _causes(run: Course, ready: Manifest | None) -> Iterator[Progress]:
    """The most telling first: errors, waits, false conditions, and then what goes on behind steps that are done."""
    state = run.state
    noted = [*write_loops(run), *((step, Progress(*cause)) for step, *cause in state.progress)]
    halted = [(name, report) for name, report in state.steps.items() if report["outcome"] != "done"]
    for name, report in sorted(halted, key=lambda step: step[1]["outcome"] != "failed"):
        # What a waiting step has noted is the cause of its wait, and knows better whether that can end.
        own = [cause for step, cause in noted if step == name and report["outcome"] == "waiting"]
        yield from own or [_of_step(run, name, report)]
    is_unready = ready is not None and ready["status"] != "True"
    is_deleting = "deletionTimestamp" in run.cr["metadata"]
    if is_unready and not (is_deleting or halted):
        conditions = merge_conditions((), state.conditions, "")
        if unmet := first_unmet({**run.cr, "status": {"conditions": conditions}}):
            yield Progress.of_reason(unmet["reason"], unmet["message"])
    yield from (cause for _, cause in noted)
    if ready and is_unready and not is_deleting:
        yield Progress(RECONCILING, ready["reason"], ready["message"])
    if state.requeue == 0:
        yield Progress(RECONCILING, "NextPass", "The next pass has more to do")


def _of_step(run: Course, name: str, report: StepReport) -> Progress:
    said = (found for found in run.state.conditions.values() if found and found["status"] == "False")
    condition = next((one for one in said if report["msg"] == f"{one['reason']}: {one['message']}"), None)
    if condition:
        cause = Progress.of_reason(condition["reason"], condition["message"])
    elif report["outcome"] == "failed":
        cause = Progress(RECONCILING, "ReconcileError", f"{name}: {report['msg']}")
    else:
        cause = Progress(RECONCILING, "Deleting" if name == "Deletion" else "Waiting", report["msg"])
    if not _is_failing(report):
        return cause
    since, stalled = run.state.memo.get(_FAILING_SINCE, {}).get(name), cause._replace(state=STALLED)
    # The stored condition outlives the memo.
    is_lasting = published(run.cr) == stalled or (since and run.clock.seconds_since(since) > _FAILING_SECONDS)
    return stalled if is_lasting else cause
