"""Resolve an OVNCentral's database addresses."""

from ..module_utils.engine.run import Pass
from ..module_utils.neutron.ovn_resolution import resolve_central
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, name: str, namespace: str) -> Result:
        return resolve_central(run, name, namespace, "OVNCentralReadError")
