"""What a role reports about its step: a condition, an event, and how the pass goes on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..api.resources import Manifest
from ..kube import readiness
from ..kube.conditions import first_unmet, has_condition
from ..kube.errors import StepError, Wait
from ..kube.progress import passed_on
from .run import Pass
from .state import WHOLE_PASS


@dataclass(frozen=True)
class Outcome:
    status: bool
    reason: str | None = None
    msg: str = ""
    requeue: float | None = None
    event: str | None = None
    event_reason: str | None = None
    fields: Manifest | None = None
    # proceed, end_step, end_pass, wait or fail. By default a true condition proceeds and a false one waits.
    then: str | None = None


def first_case(cases: Sequence[Manifest]) -> Outcome | None:
    return next((Outcome(**case) for case in cases if case.pop("applies")), None)


def reports_a_case(run: Pass, cases: Sequence[Manifest]) -> bool:
    """Report the first case that applies, if one does, on the step's condition."""
    if case := first_case(cases):
        report(run, None, case)
    return case is not None


def report(run: Pass, condition: str | None, outcome: Outcome) -> None:
    condition, message = condition or run.step.condition, outcome.msg
    if outcome.reason:
        if not condition:
            raise StepError(f"the reason {outcome.reason} is for no condition; give a type, or set smalt_condition")
        run.set_condition(
            condition, outcome.status, outcome.reason, outcome.msg, outcome.event or "", outcome.event_reason or ""
        )
        message = f"{outcome.reason}: {(run.condition(condition) or {})['message']}"
    run.state.status |= outcome.fields or {}
    go_on(run, outcome.then or ("proceed" if outcome.status else "wait"), message, outcome.requeue)


def go_on(run: Pass, then: str, message: str, requeue: float | None) -> None:
    run.requeue_within(requeue)
    if then == "wait":
        run.wait(message, requeue)
    elif then == "fail":
        run.fail(message)
    elif then == "end_step":
        run.end_step()
    elif then == "end_pass":
        run.state.stopped = WHOLE_PASS


_STATES: dict[str, Callable[[Manifest], bool]] = {
    "present": lambda _: True,
    "ready": has_condition,
    "available": readiness.available,
    "accepted": readiness.accepted,
}


def pass_gate(run: Pass, objects: Sequence[Manifest | None], gate: Manifest | None) -> None:
    """Wait unless every object is in the state that the gate asks for."""
    if not gate:
        return
    for found in objects:
        if found is not None and _STATES[gate["until"]](found):
            continue
        if found is not None and gate["until"] == "ready" and first_unmet(found):
            run.note_progress(passed_on(found))
        raise Wait(gate["reason"], gate["msg"], gate["requeue"])
