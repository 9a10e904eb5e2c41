"""Decide what becomes of the data of a ControlPlane that is being deleted, before any service goes."""

from ..module_utils.controlplane.belongings import Belongings
from ..module_utils.controlplane.safekeeping import give_up_data, keep_data, keys_of
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(self, run: Pass) -> None:
        belongings = Belongings(run)
        if belongings.drops_data:
            give_up_data(belongings)
            return
        keep_data(belongings)
        if keys := keys_of(belongings):
            keys.spare_backups()
