"""Keep a ControlPlane's data safe from the deletion of its services."""

from ..module_utils.controlplane.belongings import Belongings
from ..module_utils.controlplane.safekeeping import keep_data
from ..module_utils.engine.course import Step
from ..module_utils.engine.run import Pass
from ..module_utils.engine.state import PassState
from ..module_utils.kube.errors import ApiError, StepError
from ..module_utils.kube.intervals import SECRET_POLLING
from ..module_utils.kube.progress import RECONCILING, STALLED, Progress
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    ignores_stop = True

    def step(self, state: PassState) -> Step:
        return Step()

    def perform(self, run: Pass) -> None:
        if "deletionTimestamp" in run.cr["metadata"] or "Infrastructure" not in run.state.steps:
            return
        try:
            keep_data(Belongings(run))
        except StepError as error:
            state = STALLED if isinstance(error, ApiError) and error.code == 403 else RECONCILING
            run.note_progress(Progress(state, "DataNotProtected", str(error)), SECRET_POLLING)
            # A step's own trouble may take the one place in the condition.
            run.warnings.append(f"DataNotProtected: {error}")
