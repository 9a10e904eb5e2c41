"""Apply manifests, and reconcile them until they are Ready."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from importlib.metadata import entry_points
from typing import cast

from ..module_utils.converge import inputs
from ..module_utils.converge.blemishes import warnings_for
from ..module_utils.converge.connection import Connection, Ref
from ..module_utils.converge.converging import Convergence
from ..module_utils.converge.deleting import Deletion, to_delete
from ..module_utils.converge.inputs import Wanted
from ..module_utils.converge.inventory import Inventory
from ..module_utils.converge.passes import Passes, StockPasses
from ..module_utils.converge.planning import Plan, plan_apply, plan_delete
from ..module_utils.kube.errors import StepError
from .cluster_action import ClusterAction, Result


class ActionModule(ClusterAction):
    def perform(
        self,
        connection: Connection,
        result: Result,
        files: list[str],
        definition: object,
        state: str,
        timeout: float,
        wait: bool,
    ) -> None:
        if not all(files) or (not files and definition is None):
            raise StepError("say which file to apply: -e smalt_file=FILE, or the option files or definition")
        objects = inputs.load(connection, files, definition)
        (self._apply if state == "present" else self._delete)(result, connection, objects, timeout, wait)

    def _apply(self, result: Result, connection: Connection, objects: list[Wanted], timeout: float, wait: bool) -> None:
        for warning in (*inputs.judge(connection, objects), *warnings_for(Inventory(connection), objects)):
            self._display.warning(warning)
        with _passes(connection, (wanted.ref.kind for wanted in objects)) as passes:
            if self._task.check_mode:
                plan = plan_apply(connection, passes, objects)
                self._preview(result, plan)
                plan.raise_for_failures()
                return
            convergence = Convergence(connection, passes, self.show)
            try:
                convergence.run(objects, timeout, wait)
            finally:
                result |= convergence.summary()

    def _delete(
        self, result: Result, connection: Connection, objects: list[Wanted], timeout: float, wait: bool
    ) -> None:
        stored = to_delete(connection, (), objects, self._display.display)
        with _passes(connection, (kind.kind for kind, _ in stored)) as passes:
            if self._task.check_mode:
                plan = plan_delete(connection, passes, stored)
                self._preview(result, plan)
                # Nothing that a preview meets would block the deletion.
                for failure in plan.failures:
                    self._display.warning(f"the preview is incomplete: {failure.message}")
                return
            deletion = Deletion(connection, passes, self.show)
            try:
                deletion.run(stored, timeout, wait)
            finally:
                result |= deletion.summary()

    def _preview(self, result: Result, plan: Plan) -> None:
        result |= asdict(plan)
        if self._task.diff:
            result["diff"] = [
                dict.fromkeys(("before_header", "after_header"), str(Ref(one.kind, one.namespace, one.name)))
                | {"before": one.before, "after": one.after}
                for one in plan.changes
            ]
        for one in plan.changes:
            self.show(Ref(one.kind, one.namespace, one.name), one.action, "")
        for effect in plan.consequences:
            self.show(Ref(effect.kind, effect.namespace, effect.name), effect.type, effect.message)


def _passes(connection: Connection, kinds: Iterable[str]) -> AbstractContextManager[Passes]:
    for runner in entry_points(group="smalt.passes"):
        return cast(AbstractContextManager[Passes], runner.load()(connection, kinds))
    return nullcontext(StockPasses(connection))
