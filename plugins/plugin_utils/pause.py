"""Keep the operator away from a resource, or hand it back."""

from ..module_utils.converge.connection import Connection, Ref
from ..module_utils.converge.pausing import await_confirmation, paused_together, set_paused
from ..module_utils.engine.beginning import is_paused
from .cluster_action import ClusterAction, Result


class ActionModule(ClusterAction):
    def perform(
        self, connection: Connection, result: Result, kind: str, name: str, state: str, wait: bool, timeout: float
    ) -> None:
        pausing = state == "paused"
        found = {Ref.of(cr): is_paused(cr) for cr in paused_together(connection, [Ref(kind, "", name)])}
        result["resources"] = [ref._asdict() for ref in found]
        for ref in (ref for ref, paused in found.items() if paused != pausing):
            if not self._task.check_mode:
                set_paused(connection, ref, pausing)
            result["changed"] = True
            if self._task.diff:
                headers = dict.fromkeys(("before_header", "after_header"), str(ref))
                change = {"before": {"paused": not pausing}, "after": {"paused": pausing}}
                result.setdefault("diff", []).append(headers | change)
        if pausing and wait and not self._task.check_mode:
            await_confirmation(connection, found, timeout)
