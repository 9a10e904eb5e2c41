"""Remove the finalizers that hold one group of a ControlPlane's belongings."""

from ..module_utils.controlplane.belongings import Belongings, owns_keystone_row
from ..module_utils.controlplane.teardown import pushed_paths, release
from ..module_utils.kube.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, group: str) -> Result:
        released = [found for found in Belongings(run).group(group) if release(found)]
        return {
            "released": ", ".join(found.title for found in released),
            "orphaned": ", ".join(found.title for found in released if owns_keystone_row(found.live)),
            "paths": ", ".join(path for found in released for path in pushed_paths(found.live)),
        }
