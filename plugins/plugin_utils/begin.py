"""Begin a pass over one resource."""

import time

from ansible.module_utils.parsing.convert_bool import boolean

from ..module_utils.engine.beginning import Gone, begin
from ..module_utils.engine.course import Step
from ..module_utils.engine.finishing import abandon
from ..module_utils.engine.leases import LeaseHeld
from ..module_utils.engine.record import Caller, unpack
from ..module_utils.engine.run import Pass
from ..module_utils.engine.site.folder import chosen_folder
from ..module_utils.engine.state import PassState
from ..module_utils.kube.credentials import pinned_context
from ..module_utils.kube.errors import StepError
from .parsed_sites import require_parsed
from .pass_action import PassAction, Result
from .preloading import preload
from .tags import choose_steps

preload()


class ActionModule(PassAction):
    ignores_stop = True

    def resume(self) -> PassState:
        return PassState(last_task_end=time.monotonic())

    def step(self, state: PassState) -> Step:
        return Step()

    def perform(self, run: Pass, kind: str, **options: str | None) -> Result:
        variables = {option: f"smalt_{option}" for option in options} | {"seed_file": "smalt_file"}
        given = {option: value or self.variable(variables[option]) for option, value in options.items()}
        state = run.state
        state.cr = {"kind": kind, "metadata": {"namespace": given["namespace"], "name": given["name"]}}
        state.kubeconfig, state.record_file = given["kubeconfig"], given["record_file"]
        try:
            if not (given["namespace"] and given["name"]):
                raise StepError(f"say which {kind} to reconcile: -e smalt_namespace=NAMESPACE -e smalt_name=NAME")
            if given["seed_file"] and not run.check_mode:
                raise StepError("smalt_file previews a file, so it needs --check")
            state.context = pinned_context(given["kubeconfig"], given["context"])
            caller = Caller.unpack(self.variable("smalt_private_caller"))
            state.seed_file, state.clock_offset, state.memo = (
                given["seed_file"],
                caller.clock_offset,
                unpack(given["memo"]),
            )
            state.journal = caller.journal if run.check_mode else ""
            state.mirror = caller.mirror
            state.site = chosen_folder(self.variable("smalt_site"))
            require_parsed(run.site)
            choose_steps(run, self._task, self.variables)
            force_site = boolean(self.variable("smalt_force_site") or False, strict=False)
            begin(run, caller.settings, force_site, caller.is_woken)
        except StepError as error:
            record = abandon(run, {Gone: "gone", LeaseHeld: "refused"}.get(type(error), "failed"), error)
            record.publish(state.record_file)
            return {"failed": True, "msg": record.msg}
        return {
            "kind": kind,
            "name": run.name,
            "namespace": run.namespace,
            "metadata": run.cr["metadata"],
            "spec": run.cr.get("spec", {}),
            "status": run.cr["status"],
            "deleting": "deletionTimestamp" in run.cr["metadata"],
            "cluster": run.children_cluster_name,
            "settings": state.settings,
        }
