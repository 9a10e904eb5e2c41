"""Let service accounts log in."""

from collections.abc import Iterable

from ..module_utils.api.resources import Manifest
from ..module_utils.bootstrap.access import role_changes
from ..module_utils.bootstrap.changes import Change
from ..module_utils.bootstrap.server import Server
from ..plugin_utils.bootstrap_action import BootstrapAction


class ActionModule(BootstrapAction):
    def changes(
        self, server: Server, roles: list[Manifest], token_seconds: int, max_token_seconds: int
    ) -> Iterable[Change]:
        return role_changes(server, roles, token_seconds, max_token_seconds)
