"""The end of a pass: write the status once, send the events, and make the record."""

from collections.abc import Sequence

from ..api.resources import Manifest
from ..kube.client import JSON_PATCH, describe
from ..kube.conditions import READY, find_condition, merge_conditions, new_condition
from ..kube.digests import digest
from ..kube.errors import ApiError, StepError
from ..kube.progress import REASON_PATTERN, RECONCILING, STALLED, Progress, published
from ..kube.redaction import text_diff
from . import hooks, leases
from .beginning import SUSPENSION
from .cluster import address
from .events import send_event
from .journal import Entry
from .mirroring import MIRROR_CREDIT
from .readings import reads_in
from .record import Record, pack
from .remembering import remember
from .run import Pass
from .verdict import remember_failures, verdict_of
from .write_loops import age_writes

_LAST_CHANCE_TIMEOUT = 3.0
_PROGRESS = (RECONCILING, STALLED)


def finish(run: Pass, ready_when: Sequence[str], keep_status: bool = False) -> Record:
    state = run.state
    status = _final_status(run, ready_when, keep_status)
    errors = [report["msg"] for report in state.steps.values() if report["outcome"] == "failed"]
    _announce_unreported_failures(run)
    client = run.management.client
    if run.management.name in state.unreachable:
        client.timeout = _LAST_CHANCE_TIMEOUT
    try:
        hooks.release_after_deletion(run)
        if state.lease and not state.released:
            state.lease = leases.renew_pass_lease(client, state.lease)
        if not (state.verdict or keep_status or run.cr["metadata"].get("deletionTimestamp")):
            remember(run, status)
        if not state.released and status != run.cr["status"]:
            _write_status(run, status)
    except StepError as error:
        errors.append(f"updating status: {error}")
    else:
        for event in () if run.check_mode else state.events:
            send_event(run, event)
    age_writes(run)
    if state.journal:
        _plan_status(run, status)
    if state.lease:
        leases.release_pass_lease(client, state.lease)
    credit = max(state.memo.pop(MIRROR_CREDIT, {}).values(), default=0)
    if (mirrored := run.management.mirrored) and not errors:
        state.memo[MIRROR_CREDIT] = {state.fingerprint: mirrored.credit_after(credit)}
    return _record(run, status.get("conditions", []), errors)


def abandon(run: Pass, outcome: str, error: StepError) -> Record:
    """The record of a pass that could not begin."""
    if run.state.lease:
        leases.release_pass_lease(run.management.client, run.state.lease)
    errors = [str(error)] if outcome == "failed" else []
    requeue = 5 if outcome == "refused" else None
    return Record(
        run.cr["kind"],
        run.namespace,
        run.name,
        outcome,
        str(error),
        requeue=requeue,
        errors=errors,
        memo=pack(run.state.memo),
    )


def _final_status(run: Pass, ready_when: Sequence[str], keep_status: bool) -> Manifest:
    state, stored = run.state, run.cr["status"]
    status = dict(stored) if keep_status else {key: value for key, value in state.status.items() if value is not None}
    if not state.is_idle:
        ready, progress, left_out = verdict_of(run, ready_when)
        remember_failures(run)
        state.conditions[READY] = ready
        _set_progress(run, progress)
        if not (left_out or keep_status):
            status["observedGeneration"] = run.cr["metadata"]["generation"]
    updates = {kind: state.conditions[kind] for kind in state.conditions if not keep_status or kind in _PROGRESS}
    status.pop("conditions", None)
    if conditions := merge_conditions(stored.get("conditions", ()), updates, run.clock.timestamp()):
        status["conditions"] = conditions
    return status


def _set_progress(run: Pass, progress: Progress | None) -> None:
    """Never both, since kstatus goes by the one that it meets first."""
    run.state.conditions |= dict.fromkeys(_PROGRESS)
    if progress is None or run.state.released:
        return
    # A neighbour's reason may be anything, and the server would refuse the whole status for it.
    reason = progress.reason if REASON_PATTERN.fullmatch(progress.reason) else "NotReady"
    generation = run.cr["metadata"]["generation"]
    run.state.conditions[progress.state] = new_condition(progress.state, True, reason, progress.message, generation)


def _announce_unreported_failures(run: Pass) -> None:
    """An error that no condition carries would otherwise be seen only in the operator's log."""
    announced = run.state.memo.pop("announced", [])
    for name, report in run.state.steps.items():
        condition = run.state.conditions.get(report["condition"]) or {}
        if report["outcome"] == "failed" and condition.get("status") != "False":
            message = f"{name}: {report['msg']}"
            run.state.memo.setdefault("announced", []).append(digest(message)[:16])
            if digest(message)[:16] not in announced:
                run.emit("Warning", "ReconcileError", message)


def _write_status(run: Pass, status: Manifest) -> None:
    run.changed = True
    if run.diff_mode:
        run.diffs.append(text_diff(f"status of {describe(*address(run.cr))}", run.cr["status"], status))
    if run.check_mode:
        return
    # With no resourceVersion, a spec edit during the pass cannot make it lose an upgrade phase that it has reached.
    patch = [
        {"op": "test", "path": "/metadata/uid", "value": run.cr["metadata"]["uid"]},
        {"op": "add", "path": "/status", "value": status},
    ]
    try:
        run.management.client.call("PATCH", *address(run.cr), subresource="status", body=patch, content_type=JSON_PATCH)
    except ApiError as error:
        if error.code != 404:
            raise


def _plan_status(run: Pass, status: Manifest) -> None:
    """The next pass of a plan goes on from this one."""
    key = run.management.key_of(run.cr)
    if run.state.released:
        run.plan(Entry(key, None))
    elif key in run.planned or status != run.cr["status"]:
        kind, namespace, name = address(run.cr)
        stored = run.management.get(kind, name, namespace)
        run.plan(Entry(key, stored and {**stored, "status": status}))


def _record(run: Pass, conditions: list[Manifest], errors: list[str]) -> Record:
    state = run.state
    ready = find_condition({"status": {"conditions": conditions}}, READY) or {}
    waits = [report["msg"] for report in state.steps.values() if report["outcome"] == "waiting"]
    unmet = [f"{c['reason']}: {c['message']}" for c in conditions if c["status"] == "False" and c["type"] != READY]
    progress = None if state.is_idle else published({**run.cr, "status": {"conditions": conditions}})
    if errors:
        outcome, message = "failed", "; ".join(errors)
    elif state.released:
        outcome, message = "gone", "its finalizers are released"
    elif state.verdict == "suspended":
        outcome, message = state.verdict, SUSPENSION
    elif state.verdict:
        outcome, message = state.verdict, ready["message"] if state.verdict == "invalid" else ""
    elif progress and progress.is_stalled:
        outcome, message = "waiting", progress.text
    elif waits or ready.get("status") == "False":
        outcome, message = "waiting", "; ".join(waits or unmet) or ready["message"]
    elif progress:
        outcome, message = "waiting", progress.text
    else:
        outcome, message = "done", ""
    return Record(
        kind=run.cr["kind"],
        namespace=run.namespace,
        name=run.name,
        outcome=outcome,
        msg=message,
        ready=ready.get("status") == "True",
        progress=list(progress or ()),
        requeue=None if errors else state.requeue,
        errors=errors,
        conditions=conditions,
        status={key: value for key, value in state.status.items() if value is not None},
        steps=state.steps,
        changes=state.changes,
        events=state.events,
        diffs=[*state.diffs, *run.diffs],
        warnings=[*state.warnings, *run.warnings],
        job_runs=state.job_runs,
        credential_times=state.credential_times,
        reads=reads_in(state.reads),
        fingerprint=state.fingerprint,
        stable=not (errors or state.changes or run.changed or state.unwatchable),
        unreachable=list(state.unreachable),
        memo=pack(state.memo),
    )
