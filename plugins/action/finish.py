"""End a pass and write the status."""

from ..module_utils.api.resources import Manifest
from ..module_utils.engine.course import Step
from ..module_utils.engine.finishing import finish
from ..module_utils.engine.run import Pass
from ..module_utils.engine.state import PassState
from ..plugin_utils.inventory import host_label
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    ignores_stop = True

    def step(self, state: PassState) -> Step:
        return Step()

    def perform(self, run: Pass, ready_when: list[str], fields: Manifest, keep_status: bool) -> Result:
        if not run.state.is_idle:
            run.state.status |= fields
        record = finish(run, ready_when, keep_status)
        failed = record.outcome in ("failed", "invalid")
        published = record.publish(run.state.record_file)
        if failed:
            # The default callback prints a failed task's whole result, which would bury the message.
            return {"failed": True, "msg": record.summary}
        # It prints no message of a task that succeeds, and this one says what is awaited.
        self._display.display(host_label(self.variables.get("inventory_hostname")) + record.summary)
        return {"msg": record.summary, "record": published}
