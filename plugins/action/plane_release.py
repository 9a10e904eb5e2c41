"""Delete one group of a ControlPlane's belongings, and remove the finalizers that hold it."""

from ..module_utils.controlplane.belongings import Belongings, owns_keystone_row
from ..module_utils.controlplane.teardown import delete, pushed_paths, release
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, group: str) -> Result:
        # An object that is being deleted can get no new finalizer.
        members = list(map(delete, Belongings(run).group(group)))
        released = [found for found in members if release(found)]
        return {
            "released": ", ".join(found.title for found in released),
            "orphaned": ", ".join(found.title for found in released if owns_keystone_row(found.live)),
            "paths": ", ".join(path for found in released for path in pushed_paths(found.live)),
        }
