"""Whether a status that an operator wrote is still true. No generation tells that of a Secret or an annotation."""

import time

from ..engine.journal import new_journal
from ..engine.record import Record
from .connection import Ref
from .passes import Passes

_DOUBT_SECONDS = 60


class SecondOpinion:
    """Asks a pass in check mode. Each method returns its objection, or nothing."""

    def __init__(self, passes: Passes) -> None:
        self._passes = passes
        self._doubted_since: dict[Ref, float] = {}

    def on_done(self, ref: Ref) -> str:
        record = self._rehearse(ref)
        if record.changes:
            change = record.changes[0]
            return f"it has yet to {change['action']} {Ref(change['kind'], change['namespace'], change['name'])}"
        return record.cause.text if record.cause and not record.errors else ""

    def on_stalled(self, ref: Ref) -> str:
        record = self._rehearse(ref)
        return "" if record.is_stalled or record.errors else "it has yet to see that the stall is over"

    def is_overruled(self, ref: Ref) -> bool:
        """An objection counts only for a while, since an operator of another version may never agree with this one."""
        return time.monotonic() - self._doubted_since.setdefault(ref, time.monotonic()) > _DOUBT_SECONDS

    def forget(self, ref: Ref) -> None:
        """The operator is seen at work on it."""
        self._doubted_since.pop(ref, None)

    def _rehearse(self, ref: Ref) -> Record:
        with new_journal() as journal:
            return self._passes.run(ref, journal=journal.path)
