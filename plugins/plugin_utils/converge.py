"""Apply manifests, and reconcile them until they are Ready."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from importlib.util import find_spec
from typing import Any

from ansible.plugins.action import ActionBase

from ..module_utils.kube.errors import StepError
from ..module_utils.workstation import inputs
from ..module_utils.workstation.connection import Connection, Ref
from ..module_utils.workstation.converging import Convergence
from ..module_utils.workstation.passes import Passes, StockPasses
from ..module_utils.workstation.planning import Plan, plan_apply
from .arguments import checked_arguments


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result: dict[str, Any] = {}
        try:
            self._converge(result, **checked_arguments("converge", self._task.args))
        except StepError as error:
            result |= {"failed": True, "msg": str(error)}
        return result

    def _converge(
        self, result: dict[str, Any], files: list[str], namespace: str, kubeconfig: str, context: str, timeout: float
    ) -> None:
        if not all(files) or not files:
            raise StepError("say which file to apply: -e smalt_file=FILE")
        connection = Connection(kubeconfig, context, namespace)
        objects = inputs.load(connection, files)
        for warning in inputs.judge(connection, objects):
            self._display.warning(warning)
        with _passes(connection, (wanted.ref.kind for wanted in objects)) as passes:
            if self._task.check_mode:
                self._preview(result, plan_apply(connection, passes, objects))
                return
            convergence = Convergence(connection, passes, self._show)
            try:
                convergence.run(objects, timeout)
            finally:
                result |= convergence.summary()

    def _preview(self, result: dict[str, Any], plan: Plan) -> None:
        result |= asdict(plan)
        if self._task.diff:
            result["diff"] = [
                dict.fromkeys(("before_header", "after_header"), str(Ref(one.kind, one.namespace, one.name)))
                | {"before": one.before, "after": one.after}
                for one in plan.changes
            ]
        for one in plan.changes:
            self._show(Ref(one.kind, one.namespace, one.name), one.action, "")
        for effect in plan.consequences:
            self._show(Ref(effect.kind, effect.namespace, effect.name), effect.type, effect.message)
        plan.raise_for_failures()

    def _show(self, ref: Ref, state: str, message: str) -> None:
        self._display.display(f"{state:9} {ref}" + (message and f": {message}"))


def _passes(connection: Connection, kinds: Iterable[str]) -> AbstractContextManager[Passes]:
    if not (find_spec("smalt") and find_spec("smalt.workstation")):
        return nullcontext(StockPasses(connection))
    from smalt.workstation.passes import WarmPasses

    return WarmPasses(connection, kinds)
