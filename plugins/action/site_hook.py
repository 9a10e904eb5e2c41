"""Keep track of one of the site's hooks."""

from ..module_utils.engine import hooks
from ..module_utils.engine.run import Pass
from ..module_utils.engine.site.folder import hook_name
from ..module_utils.engine.verdict import will_be_done
from ..plugin_utils.pass_action import PassAction, Result

# These wait until nothing else is left to do.
_ONCE_DONE = ("before_ready", "after_ready", "after_upgrade")


class ActionModule(PassAction):
    def perform(self, run: Pass, edge: str, occasion: str | None, task: str, msg: str) -> Result | None:
        hook = hook_name(run.cr["kind"], run.step.name, self.variable("smalt_hook"))
        if edge == "enter":
            return {"due": (hook not in _ONCE_DONE or will_be_done(run)) and hooks.enter(run, hook, occasion)}
        if edge == "fail":
            raise hooks.failure(run, hook, task, msg)
        if edge == "leave":
            hooks.leave(run, hook, occasion)
        elif edge == "abandon":
            hooks.abandon(run, hook)
        else:
            hooks.reopen(run)
        return None
