"""Refuse a change to a ControlPlane's immutable fields that no webhook has seen."""

from ..module_utils.controlplane.immutables import hold_to_first_values
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction


class ActionModule(PassAction):
    def perform(self, run: Pass) -> None:
        hold_to_first_values(run)
