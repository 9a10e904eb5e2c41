"""Write policies."""

from collections.abc import Iterable

from ..module_utils.api.resources import Manifest
from ..module_utils.bootstrap.access import policy_changes
from ..module_utils.bootstrap.changes import Change
from ..module_utils.bootstrap.server import Server
from ..plugin_utils.bootstrap_action import BootstrapAction


class ActionModule(BootstrapAction):
    def changes(self, server: Server, policies: list[Manifest], grants: list[Manifest]) -> Iterable[Change]:
        return policy_changes(server, policies, grants)
