"""Passes for some resources and their family until all are done or gone, or following the operator that does so."""

import itertools
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from ..api.resources import Manifest
from ..engine.beginning import SUSPENSION, is_left_alone, is_suspended
from ..engine.ownership import controller_of
from ..engine.parts import fingerprint_of
from ..engine.record import Change, Record
from ..kube.errors import ApiError, StepError, Unreachable
from ..kube.progress import WRITE_LOOP, is_seen_suspended, progress_of
from ..kube.readiness import observed
from .connection import Connection, Ref
from .family import PLANE, ROTATION, partners_of, projected_by
from .news import Look
from .passes import Passes
from .second_opinion import SecondOpinion
from .upgrades import Commentary

_CONCURRENCY = 3
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0
# For a wait that names no interval, and whose cause no read would show.
_RESYNC_SECONDS = 30.0
_SAME_FAILURE_LIMIT = 5
_MOST_DEFERRALS = 10

# Called with a resource, its state (ready, suspended, gone, waiting or failed) and a message, when either changes.
# In an upgrade also with the plane, and the state of each service.
Progress = Callable[[Ref, str, str], None]


class NotConverged(StepError):
    """Running again goes on from here."""


def is_passing(error: Unreachable | ApiError) -> bool:
    return isinstance(error, Unreachable) or error.code >= 500 or error.code == 429


def timed_out(timeout: float, awaited: Iterable[str]) -> NotConverged:
    return NotConverged("\n  ".join([f"timed out after {timeout:g}s, still waiting for:", *awaited]))


@dataclass
class Followed:
    """What is known of one resource."""

    # Whether the run lasts until it is settled. A plane that only serves a registration need not be Ready.
    awaited: bool
    state: str = "waiting"
    message: str = ""
    settled: bool = False
    # The cause, while only a person can help.
    stall: str = ""
    # The plane that projects it.
    parent: "Followed | None" = None
    # Who reconciles it, if this process does not.
    operator: str = ""
    record: Record | None = None
    fingerprint: str = ""
    due: float = 0.0
    failures: int = 0

    @property
    def is_in_write_loop(self) -> bool:
        return self.stall.startswith(f"{WRITE_LOOP}:")


class Driver:
    def __init__(self, connection: Connection, passes: Passes, progress: Progress, until_gone: bool = False) -> None:
        self._connection = connection
        self._passes = passes
        self._progress = progress
        self._until_gone = until_gone
        self.resources: dict[Ref, Followed] = {}
        self.changes: list[Change] = []
        self.changed = False
        self._deferrals = 0
        self._commentary = Commentary()
        self._second_opinion = SecondOpinion(passes)
        self._expects_work = False
        # The reasons of stalls that the run neither fails for nor waits out.
        self.tolerated: set[str] = set()

    def run(self, refs: Iterable[Ref], timeout: float, deadline: float | None = None) -> None:
        """Raises NotConverged. On Ctrl-C the passes under way finish first, and so give back their Leases."""
        self.resources |= {ref: Followed(awaited=True) for ref in refs}
        deadline, pause, trouble = deadline or time.monotonic() + timeout, _SHORTEST_PAUSE, ""
        with ThreadPoolExecutor(_CONCURRENCY) as pool:
            for round_number in itertools.count():
                try:
                    due, trouble = self._survey(), ""
                    # Another writer may never leave a moment without news.
                    if not due or any(one.is_in_write_loop for one in self.resources.values()):
                        self._judge()
                except (Unreachable, ApiError) as error:
                    if not is_passing(error):
                        raise
                    due, trouble = [], str(error)
                if not (due or trouble or self._awaited()):
                    return
                # Without a first pass, a timeout could not say what is awaited.
                if round_number and time.monotonic() > deadline:
                    lines = [trouble] if trouble else self._awaited() or [f"{ref}: it keeps changing" for ref in due]
                    raise timed_out(timeout, lines)
                for ref, record in zip(due, list(pool.map(self._pass, due)), strict=True):
                    self._note_record(ref, record)
                pause = _SHORTEST_PAUSE if due else min(pause * 1.5, _LONGEST_PAUSE)
                time.sleep(0 if due else pause)

    def summary(self) -> dict[str, object]:
        return {
            "resources": [
                {**ref._asdict(), "state": followed.state, "message": followed.message}
                for ref, followed in self.resources.items()
            ],
            "changes": self.changes,
        }

    def _awaited(self) -> list[str]:
        return [
            f"{ref}: {followed.message or 'its next pass'}"
            for ref, followed in self.resources.items()
            if followed.awaited and not (followed.settled or self._is_tolerated(followed))
        ]

    def _is_tolerated(self, followed: Followed) -> bool:
        return followed.stall.partition(":")[0] in self.tolerated

    def _is_stalled(self, followed: Followed) -> bool:
        """A plane that is still at work may be about to give its child the spec that ends the stall."""
        parent = followed.parent
        is_final = not (parent and parent.awaited) or parent.settled or bool(parent.stall)
        return bool(followed.stall) and is_final and not self._is_tolerated(followed)

    def _survey(self) -> list[Ref]:
        """Read every resource, take in its family, and return those that need a pass from here."""
        look, due, queue = Look(self._connection), [], list(self.resources)
        operators: dict[tuple[str, str, str], str] = {}
        for ref in queue:
            followed, cr = self.resources[ref], self._connection.read(ref)
            if cr is None:
                followed.settled, followed.record, followed.stall, followed.operator = True, None, "", ""
                self._report(ref, "gone", "")
                continue
            for state, sentence in self._commentary.news(cr):
                self._progress(ref, state, sentence)
            if not is_suspended(cr) or self._must_go(followed):
                queue += self._take_in_family(cr, followed.awaited)
            # Labels decide which shard of a fleet has the resource.
            scope = (ref.kind, ref.namespace, str(cr["metadata"].get("labels")))
            if scope not in operators:
                operator = self._connection.operator_of(ref)
                operators[scope] = operator.holder if operator else ""
            followed.operator = "" if is_left_alone(cr) else operators[scope]
            if self._must_go(followed) and "deletionTimestamp" not in cr["metadata"]:
                # Its plane or the garbage collector is yet to delete it. One that neither does stays.
                followed.settled, followed.stall, followed.operator = controller_of(cr) is None, "", ""
            elif followed.operator:
                self._follow(ref, cr)
            elif self._needs_pass(ref, cr, look):
                due.append(ref)
        return self._planes_last(due)

    def _planes_last(self, due: list[Ref]) -> list[Ref]:
        """A plane's pass is long, and each step of its children would wake it."""
        others = [ref for ref in due if ref.kind != PLANE]
        self._deferrals = self._deferrals + 1 if others and others != due else 0
        if not 0 < self._deferrals <= _MOST_DEFERRALS:
            self._deferrals = 0
            return due
        for ref in due:
            self.resources[ref].due = 0
        return others

    def _take_in_family(self, cr: Manifest, awaited: bool) -> list[Ref]:
        family = partners_of(self._connection, cr)
        children = dict.fromkeys(map(Ref.of, projected_by(self._connection, cr)), awaited)
        family |= children
        for ref in family.keys() & self.resources.keys():
            self.resources[ref].awaited |= family[ref]
        new = [ref for ref in family if ref not in self.resources]
        self.resources |= {ref: Followed(family[ref]) for ref in new}
        for ref in children:
            self.resources[ref].parent = self.resources[Ref.of(cr)]
        return new

    def _needs_pass(self, ref: Ref, cr: Manifest, look: Look) -> bool:
        followed = self.resources[ref]
        known, followed.fingerprint = followed.fingerprint, fingerprint_of(cr)
        if followed.record is None or known != followed.fingerprint:
            return True
        if not followed.awaited and not self._awaited():
            return False
        return time.monotonic() >= followed.due or look.has_news(ref, followed.record.reads)

    def _pass(self, ref: Ref) -> Record:
        earlier = self.resources[ref].record
        return self._passes.run(ref, earlier.memo if earlier else "")

    def _note_record(self, ref: Ref, record: Record) -> None:
        followed = self.resources[ref]
        repeated = bool(record.errors) and followed.record is not None and followed.record.errors == record.errors
        followed.record, followed.failures = record, followed.failures + 1 if repeated else 1
        followed.fingerprint = record.fingerprint or followed.fingerprint
        self.changes += record.changes
        acted = bool(record.changes or record.events)
        self.changed |= acted
        if record.outcome == "suspended":
            followed.due = float("inf")
            self._settle_as_suspended(ref)
            return
        # A pass that acted may have left work for the next, as the last phase of an upgrade does.
        followed.settled = record.outcome == "done" and not acted and not self._must_go(followed)
        followed.stall = record.cause.text if record.cause and record.is_stalled else ""
        if record.errors:
            delay = 0.25 * 2 ** min(followed.failures, 7)
        elif record.outcome == "done" and not self._must_go(followed):
            delay = 0 if acted else float("inf")
        else:
            delay = _RESYNC_SECONDS if record.requeue is None else record.requeue
        followed.due = time.monotonic() + delay

        if followed.settled:
            self._report(ref, "ready", "")
        elif followed.stall or record.outcome in ("failed", "invalid"):
            self._report(ref, "failed", record.msg)
        elif record.outcome != "done" or self._must_go(followed):
            self._report(
                ref, "waiting", _first_wait(record) or "its deletion is held by another controller's finalizer"
            )
        if followed.awaited and (record.outcome == "invalid" or followed.failures >= _SAME_FAILURE_LIMIT):
            raise NotConverged(record.summary)

    def _settle_as_suspended(self, ref: Ref) -> None:
        followed = self.resources[ref]
        followed.settled, followed.stall = True, ""
        self._report(ref, "suspended", SUSPENSION)

    def _must_go(self, followed: Followed) -> bool:
        return self._until_gone and followed.awaited

    def _follow(self, ref: Ref, cr: Manifest) -> None:
        """What is settled or stalled is reported once `_judge` has confirmed it."""
        followed, cause = self.resources[ref], progress_of(cr)
        followed.record, followed.settled = None, cause is None and observed(cr)
        followed.stall = cause.text if cause and cause.is_stalled else ""
        if is_seen_suspended(cr):
            self._settle_as_suspended(ref)
        elif followed.settled and not self._expects_work:
            self._report(ref, "ready", f"reconciled by the operator {followed.operator}")
        elif followed.awaited and cause and cause.reason == "InvalidSpec":
            self._report(ref, "failed", cause.text)
            raise NotConverged(f"{ref} is invalid: {cause.message}")
        elif not (followed.settled or followed.stall):
            self._second_opinion.forget(ref)
            said = cause.text if cause and observed(cr) else ""
            self._report(ref, "waiting", said or f"left to the operator {followed.operator}")

    def expect_work(self) -> None:
        """An input such as a Secret or an annotation has changed, so a stored Ready may be out of date."""
        self._expects_work = True

    def _judge(self) -> None:
        """Only while no pass is due: until then a parent may repeat what its child has since got over."""
        awaited = {ref: followed for ref, followed in self.resources.items() if followed.awaited}
        if stalled := {ref: followed for ref, followed in awaited.items() if self._is_stalled(followed)}:
            if not any(self._is_doubted(ref, self._second_opinion.on_stalled) for ref in stalled):
                for ref, followed in stalled.items():
                    self._report(ref, "failed", followed.message if followed.record else followed.stall)
                raise NotConverged("\n".join(f"{ref} is stalled: {one.stall}" for ref, one in stalled.items()))
        elif self._expects_work and not self._awaited():
            # Parents come first, since their work makes work for their children.
            for ref in sorted(awaited, key=lambda ref: (ref.kind != ROTATION, ref.kind != PLANE)):
                if self._is_doubted(ref, self._second_opinion.on_done):
                    awaited[ref].settled = False
                    return

    def _is_doubted(self, ref: Ref, objection_to: Callable[[Ref], str]) -> bool:
        followed = self.resources[ref]
        # Only the operator's memo knows of a write loop, so no pass from here could confirm one.
        if not followed.operator or followed.state == "suspended" or followed.is_in_write_loop:
            return False
        objection = objection_to(ref)
        if objection and not self._second_opinion.is_overruled(ref):
            self._report(ref, "waiting", f"left to the operator {followed.operator}: {objection}")
            return True
        if followed.settled:
            dissent = objection and f", although this version of Smalt finds: {objection}"
            self._report(ref, "ready", f"reconciled by the operator {followed.operator}{dissent}")
        return False

    def _report(self, ref: Ref, state: str, message: str) -> None:
        followed = self.resources[ref]
        if (followed.state, followed.message) != (state, message):
            followed.state, followed.message = state, message
            self._progress(ref, state, message)


def _first_wait(record: Record) -> str:
    waits = [step["msg"] for step in record.steps.values() if step["outcome"] == "waiting"]
    first = record.cause.text if record.cause else record.msg
    return f"{first} (and {len(waits) - 1} more)" if len(waits) > 1 else first
