"""A plane's `updatePhase` and `services`, with the events and the progress that go with them."""

from ...api.controlplane.paths import value_at
from ...api.controlplane.releases import HELD, HOLD_ANNOTATION
from ...api.resources import Manifest
from ...api.services import SERVICES
from ...engine.run import Pass
from ...engine.verdict import verdict_of, will_be_done
from ...kube.conditions import find_condition
from ...kube.progress import RECONCILING, STALLED, Progress
from ..layout import layout
from .moments import HOOKS_DONE
from .stages import IDLE, ROLLING_BACK, UPDATING, VERIFYING, Stages
from .standing import Standing, stored_entry

_UNMOVED = ("Pending", "Held")
_AT_ONCE = 1


def report(run: Pass, at_start: Manifest) -> None:
    """`at_start` is what the pass found before it wrote. If it never looked, what is stored stays."""
    status = run.state.status
    status.setdefault("updatePhase", IDLE)
    entries = {
        name: {**stored_entry(run, name), "name": name, "ready": run.holds(f"{row.kind}Ready")}
        for name, row in SERVICES.items()
        if name in run.cr["spec"].get("services", {})
    }
    if at_start["is_known"]:
        run.state.conditions.setdefault(HOOKS_DONE, None)
        releases, states = at_start["releases"], {}
        has_just_installed = any(entries[name]["ready"] and not release for name, release in releases.items())
        if at_start["is_under_way"] or has_just_installed:
            stages = Stages(run, layout(run.cr))
            releases = {one.name: str(one.installed or "") for one in stages.standings}
            states = _report_upgrade(stages, at_start) if at_start["is_under_way"] else {}
        for name, entry in entries.items():
            entry |= {"release": releases.get(name), "upgrade": states.get(name)}
    listed = [{key: value for key, value in entry.items() if value not in (None, "")} for entry in entries.values()]
    status["services"] = listed or None


def _report_upgrade(stages: Stages, at_start: Manifest) -> dict[str, str | None]:
    """Returns the state of each service."""
    run = stages.run
    if stages.refusal:
        _stall(run, "Warning", *stages.refusal)
        return {one.name: stored_entry(run, one.name).get("upgrade") for one in stages.standings}
    phase = ROLLING_BACK if at_start["phase"] == ROLLING_BACK else stages.phase
    # A quick operator may have finished what this very pass began.
    phase = VERIFYING if phase == IDLE else phase
    states = {one.name: _state(stages, one, phase) for one in stages.standings}
    _announce(stages, phase, states, at_start["due"])
    if _has_ended(stages, phase):
        if phase == ROLLING_BACK:
            run.emit("Normal", "RollbackCompleted", f"All services are back on {stages.target}")
        else:
            run.emit("Normal", "UpgradeCompleted", f"All services have {stages.target}")
        run.state.status |= {"updatePhase": IDLE, "targetRelease": None}
        return {}
    run.state.status |= {"updatePhase": phase, "targetRelease": str(stages.target)}
    _note_progress(stages, phase)
    due, verified = stages.due.name if stages.due else "", [one.name for one in stages.verified]
    has_closed_one = bool(stages.unclosed) and f"after_{stages.unclosed[0]}" != at_start["hooks"]["after"]
    if (due and due != at_start["due"]) or len(verified) > len(at_start["verified"]) or has_closed_one:
        run.requeue_within(_AT_ONCE)
    return states


def _has_ended(stages: Stages, phase: str) -> bool:
    is_last_phase = phase == ROLLING_BACK or (phase == VERIFYING and not stages.open_moments)
    return is_last_phase and all(one.is_verified for one in stages.standings) and will_be_done(stages.run)


def _state(stages: Stages, one: Standing, phase: str) -> str | None:
    before = stored_entry(stages.run, one.name).get("upgrade")
    if one.error:
        return before
    if phase == ROLLING_BACK:
        had_moved = one.is_ahead or value_at(one.child, "status.upgradePhase") or before not in (None, *_UNMOVED)
        return ROLLING_BACK if had_moved and not one.is_verified else None
    if one in stages.waiting:
        return "Held" if stages.is_held(one) else "Pending"
    if one.is_verified or (before == "Upgraded" and not one.is_behind):
        return "Upgraded"
    return "Failed" if one.progress and one.progress.is_stalled else "Upgrading"


def _announce(stages: Stages, phase: str, states: dict[str, str | None], was_due: str) -> None:
    run, target, stored = stages.run, stages.target, stages.run.cr["status"]
    former = stored.get("updatePhase") or IDLE
    if phase == ROLLING_BACK:
        if former != ROLLING_BACK:
            run.emit("Normal", "RollbackStarted", f"Going back to {target}")
        return
    if former in (IDLE, ROLLING_BACK) or stored.get("targetRelease", str(target)) != str(target):
        run.emit("Normal", "UpgradeStarted", f"Upgrading to {target}, in the order {', '.join(states)}")
    for one in stages.standings:
        state = states[one.name]
        before = stored_entry(run, one.name).get("upgrade") or ("Pending" if one.name == was_due else state)
        if state == before or state in _UNMOVED:
            continue
        if before in _UNMOVED:
            run.emit("Normal", "ServiceUpgradeStarted", f"{one.name} is given {target}")
        if state == "Upgraded":
            run.emit("Normal", "ServiceUpgraded", f"{one.name} is verified on {target}")
        elif state == "Failed" and one.progress:
            run.emit("Warning", "ServiceUpgradeFailed", f"{one.name} does not reach {target}: {one.progress.text}")


def _note_progress(stages: Stages, phase: str) -> None:
    run, target = stages.run, stages.target
    if stages.obstacle:
        _stall(run, "Warning", *stages.obstacle)
    elif stages.is_at_hold and will_be_done(run):
        # Not before, or `apply` would end while an edit is still on its way to the services.
        waiting = ", ".join(one.name for one in stages.waiting)
        hold = f"the annotation {HOLD_ANNOTATION}={stages.hold}"
        _stall(run, "Normal", HELD, f"The upgrade to {target} is held by {hold}, before {waiting}; remove it to go on")
    else:
        awaited = next((one for one in stages.standings if not one.is_verified), None)
        if awaited and awaited.progress and awaited not in stages.waiting:
            run.note_progress(awaited.progress)
        doing = {UPDATING: "Preparing the upgrade to", VERIFYING: "Verifying", ROLLING_BACK: "Going back to"}
        subject = f"{doing.get(phase, 'Upgrading to')} {target}"
        run.note_progress(Progress(RECONCILING, phase, f"{subject}: {awaited.name} is next" if awaited else subject))


def _stall(run: Pass, event: str, reason: str, message: str) -> None:
    run.note_progress(Progress(STALLED, reason, message))
    stored = find_condition(run.cr, STALLED) or {}
    if (stored.get("reason"), stored.get("message")) != (reason, message) and _is_first_stall(run, message):
        run.emit(event, reason, message)


def _is_first_stall(run: Pass, message: str) -> bool:
    """Behind another cause it is never stored, and would be announced by every pass."""
    cause = verdict_of(run).progress
    return cause is not None and cause.message == message
