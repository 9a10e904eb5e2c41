"""What the modules share that work on a cluster without being part of a pass."""

from typing import Any

from ansible.module_utils.parsing.convert_bool import boolean
from ansible.plugins.action import ActionBase

from ..module_utils.converge.connection import Connection, Ref
from ..module_utils.kube.errors import StepError
from .arguments import checked_arguments
from .inventory import host_label, take_cluster_options

Result = dict[str, Any]


class ClusterAction(ActionBase):
    _requires_connection = False

    def perform(self, connection: Connection, result: Result, *args: Any, **options: Any) -> None:
        """Fills `result` as it goes, so that a failed task still tells what was done."""
        raise NotImplementedError

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> Result:
        self.variables = task_vars or {}
        result: Result = {"changed": False}
        try:
            options = checked_arguments(type(self).__module__.rpartition(".")[2], self._task.args)
            kubeconfig, context, namespace = take_cluster_options(options, self.variables, self._templar).values()
            self.perform(Connection(kubeconfig, context, namespace, *self._site(options)), result, **options)
        except StepError as error:
            result |= {"failed": True, "msg": str(error)}
        return result

    def _site(self, options: dict[str, Any]) -> tuple[str, bool]:
        folder, force = (
            options.pop(name, None) or self._templar.template(self.variables.get(f"smalt_{name}")) or ""
            for name in ("site", "force_site")
        )
        return str(folder), boolean(force, strict=False)

    def show(self, ref: Ref, state: str, message: str = "") -> None:
        label = host_label(self.variables.get("inventory_hostname"))
        self._display.display(f"{label}{state:9} {ref}" + (message and f": {message}"))
