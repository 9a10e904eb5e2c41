"""Say that work goes on, or that only a person can help, without ending the step."""

from ..module_utils.engine.run import Pass
from ..module_utils.kube.errors import StepError
from ..module_utils.kube.progress import REASON_PATTERN, Progress
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(self, run: Pass, state: str, reason: str, msg: str, requeue: float | None) -> None:
        if not REASON_PATTERN.fullmatch(reason):
            raise StepError(f'the reason "{reason}" must be one word, such as BackupRunning')
        run.note_progress(Progress(state.capitalize(), reason, msg), requeue)
