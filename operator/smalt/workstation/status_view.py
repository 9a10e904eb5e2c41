"""A status as text: the causes first, and then the trees."""

from collections.abc import Iterator

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import kind_title
from ansible_collections.smalt.openstack.plugins.module_utils.converge.diagnosis import Branch, Diagnosis, Status
from ansible_collections.smalt.openstack.plugins.module_utils.kube.clock import Clock
from smalt.workstation.terminal import printable, styled

_MESSAGE_WIDTH = 70
_UNITS = (("d", 86400), ("h", 3600), ("m", 60))


def render_status(status: Status) -> str:
    """For `click.echo`, which drops the colours where the output is no terminal."""
    ordered = sorted(status.resources, key=lambda diagnosis: (diagnosis.ready, diagnosis.cause is None))
    lines = [
        line for diagnosis in ordered for line in (*_verdict(diagnosis), *_notices(diagnosis), *_upgrade(diagnosis))
    ]
    rows = [row for diagnosis in ordered for row in _rows(diagnosis.tree, None, "", "")]
    width = max((len(label) for label, _ in rows), default=0)
    lines += ["", *(f"{label:{width}}  {_state(branch)}".rstrip() for label, branch in rows)]
    return "\n".join(lines)


def age(timestamp: str) -> str:
    seconds = max(Clock().seconds_since(timestamp), 0)
    return next((f"{seconds // size:.0f}{unit}" for unit, size in _UNITS if seconds >= 2 * size), f"{seconds:.0f}s")


def _verdict(diagnosis: Diagnosis) -> Iterator[str]:
    tree, cause = diagnosis.tree, diagnosis.cause
    if cause is None:
        yield styled(f"{tree.ref} is ready" + (", and paused" if tree.paused else ""), "ready", bold=True)
        return
    unfinished = f"ready, but {diagnosis.progress}" if diagnosis.ready else "not ready"
    state = "being deleted" if tree.state == "deleting" else unfinished
    yield styled(f"{tree.ref} is {state}", "failed" if cause.state == "failed" else "waiting", bold=True)
    subject = "" if cause.ref == tree.ref else f"{cause.ref._replace(kind=kind_title(cause.apiVersion, cause.kind))}: "
    yield f"  Cause: {printable(subject + ': '.join(filter(None, (cause.reason, ' '.join(cause.message.split())))))}"
    if cause.since:
        yield f"  Since: {age(cause.since)} ago"
    yield f"  Next:  {printable(cause.next)}"
    if cause.reason not in ("NoOperator", "Paused", "Suspended") and (tree.paused or diagnosis.operator == ""):
        nobody = "It is paused" if tree.paused else "No operator is running"
        yield f"  Then:  {nobody}, so go on with: smalt {'delete' if tree.state == 'deleting' else 'apply'} -f FILE"


def _notices(diagnosis: Diagnosis) -> Iterator[str]:
    yield from (f"  Note:  {styled(notice, 'warning')}" for notice in diagnosis.notices)


def _upgrade(diagnosis: Diagnosis) -> Iterator[str]:
    if diagnosis.stages:
        yield "  Upgrade:"
        yield from (f"    {styled(stage.text, stage.word)}" for stage in diagnosis.stages)


def _rows(branch: Branch, parent: Branch | None, lead: str, indent: str) -> Iterator[tuple[str, Branch]]:
    name = branch.name if parent and parent.namespace == branch.namespace else f"{branch.namespace}/{branch.name}"
    moved = f" on {branch.cluster}" if parent and parent.cluster != branch.cluster else ""
    yield printable(f"{lead}{kind_title(branch.apiVersion, branch.kind)} {name}{moved}"), branch
    for child in branch.children:
        last = child is branch.children[-1]
        yield from _rows(child, branch, indent + ("└─ " if last else "├─ "), indent + ("   " if last else "│  "))


def _state(branch: Branch) -> str:
    # Where there are children, they say the rest.
    explained = branch.state != "ready" and any(child.state != "ready" for child in branch.children)
    text = branch.reason if explained else ": ".join(filter(None, (branch.reason, " ".join(branch.message.split()))))
    text = text if len(text) <= _MESSAGE_WIDTH else text[: _MESSAGE_WIDTH - 3] + "..."
    marks = {"paused": branch.paused, "suspended": branch.suspended}
    paused = "".join(styled(f"({mark}) ", mark) for mark, applies in marks.items() if applies)
    return f"{styled(branch.state, branch.state)}{' ' * (9 - len(branch.state))}{paused}{printable(text)}"
