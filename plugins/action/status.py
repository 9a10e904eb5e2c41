"""Set status fields, emit an event, or stop the step."""

from ..module_utils.api.resources import Manifest
from ..module_utils.engine.outcomes import go_on
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(
        self, run: Pass, fields: Manifest, event: Manifest | None, then: str, msg: str, requeue: float | None
    ) -> Result:
        run.state.status |= fields
        if event and event["once"] not in run.state.memo.get("emitted_once", ()):
            run.emit(event["type"], event["reason"], event["msg"])
            if event["once"]:
                run.state.memo.setdefault("emitted_once", []).append(event["once"])
        go_on(run, then, msg, requeue)
        return {"fields": run.state.status}
