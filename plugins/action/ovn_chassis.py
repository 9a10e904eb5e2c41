"""Resolve an OVNChassis and the OVNCentral behind it."""

from ..module_utils.engine.run import Pass
from ..module_utils.neutron.ovn_resolution import resolve_chassis
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, name: str) -> Result:
        return resolve_chassis(run, name)
