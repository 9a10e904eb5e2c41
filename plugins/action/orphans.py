"""Let a resource that is deleted with `--cascade=orphan` go without its children."""

from ..module_utils.engine.children import claim_children, is_held, release_if_orphaning
from ..module_utils.engine.outcomes import go_on
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(self, run: Pass) -> None:
        if release_if_orphaning(run):
            message = "The children have no owner reference, so they all stay; the same manifest takes them back"
            run.emit("Normal", "ChildrenOrphaned", message)
            go_on(run, "end_pass", "", None)
        elif run.cr["kind"] == "ControlPlane" and is_held(run.cr):
            # What must outlive a plane that an older release has made still has its owner reference.
            claim_children(run)
