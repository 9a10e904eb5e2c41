"""A plan as text: each object with its diff, then the consequences."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import kind_title
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Ref
from ansible_collections.smalt.openstack.plugins.module_utils.converge.consequences import Consequence
from ansible_collections.smalt.openstack.plugins.module_utils.converge.outline import outline_diff
from ansible_collections.smalt.openstack.plugins.module_utils.converge.planning import Plan, PlannedChange
from smalt.workstation.terminal import printable, styled

_SIGNS = {"create": "+", "update": "~", "replace": "!", "delete": "-", "temporary": "."}
_NOTES = {"replace": "deleted and created again", "temporary": "created, and deleted again"}
_STYLE_OF_LINE = {"+": "create", "-": "delete"}
_HEADINGS = {
    "destroy": ("Destroyed:", "delete"),
    "keep": ("Kept:", "create"),
    "job": ("Jobs that run:", "update"),
    "restart": ("Pods that restart:", "update"),
    "unknown": ("Not known yet:", "unknown"),
}


def render_plan(plan: Plan, diffs: str = "changed") -> str:
    """`diffs` is none, changed or all. For `click.echo`, which drops the colours where the output is no terminal."""
    shown: dict[tuple[str, ...], Ref] = {}
    blocks = [
        [line for change in plan.changes for line in _change(change, diffs, shown)],
        list(_stages(plan)),
        list(_consequences(plan)),
        list(_notes(plan)),
        [_summary(plan)],
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _change(change: PlannedChange, diffs: str, shown: dict[tuple[str, ...], Ref]) -> Iterator[str]:
    # A Job's diff only repeats that of the Deployments.
    telling = bool(change.before and change.after) and change.kind != "Job"
    wanted = diffs == "all" or (diffs == "changed" and telling)
    lines = tuple(outline_diff(change.before, change.after)) if wanted else ()
    ref = _ref(change)
    first = shown.setdefault(lines, ref) if lines else ref
    notes = (
        _NOTES.get(change.action),
        change.succeeds and f"follows {change.succeeds}",
        change.name_unknown and "name known after apply",
        change.cascade and "with its owner",
        first != ref and f"as {first.name}",
    )
    said = ", ".join(note for note in notes if isinstance(note, str) and note)
    yield styled(f"{_SIGNS[change.action]} {_title(change)}", change.action) + printable(said and f" ({said})")
    if first == ref:
        yield from ("    " + styled(line, _STYLE_OF_LINE.get(line[0], "")) for line in lines)


def _ref(subject: PlannedChange | Consequence) -> Ref:
    return Ref(kind_title(subject.apiVersion, subject.kind), subject.namespace, subject.name)


def _title(subject: PlannedChange | Consequence) -> str:
    return str(_ref(subject)) + (subject.cluster and f" on {subject.cluster}")


def _stages(plan: Plan) -> Iterator[str]:
    for plane, stages in groupby(plan.stages, lambda stage: stage.plane):
        yield styled(f"Stages of {plane}, each verified before the next:", "update", bold=True)
        for number, stage in enumerate(stages, 1):
            moves = stage.state in ("Upgrading", "RollingBack")
            move = f"{stage.service} goes from {stage.release or 'its release'} to {stage.target}"
            yield f"  {number}. {printable(move if moves else stage.text)}"


def _consequences(plan: Plan) -> Iterator[str]:
    for effect, (heading, style) in _HEADINGS.items():
        lines = [f"{_title(one)}: {one.message}" for one in plan.consequences if one.type == effect]
        if effect == "unknown":
            lines += (
                f"what follows once {Ref(one.kind, one.namespace, one.name)} is past this wait: {one.message}"
                for one in plan.resources
                if one.state == "waiting"
            )
        if lines:
            yield styled(heading, style, bold=True)
            yield from (f"  {printable(line)}" for line in lines)


def _notes(plan: Plan) -> Iterator[str]:
    for one in plan.resources:
        ref = Ref(one.kind, one.namespace, one.name)
        if one.state == "suspended":
            yield styled(f"{ref} is suspended: {one.message}", "suspended")
        yield from (styled(f"Note on {ref}: {notice}", "warning") for notice in one.notices)


def _summary(plan: Plan) -> str:
    counts = Counter(change.action for change in plan.changes)
    counted = [f"{counts[action]} to {action}" for action in _SIGNS if counts[action] and action != "temporary"]
    summary = f"Plan: {', '.join(counted)}" if counted else "No changes"
    return styled(summary + ("." if plan.complete else " so far."), bold=True)
