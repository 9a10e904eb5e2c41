"""Mount secrets engines and auth methods."""

from collections.abc import Iterable

from ..module_utils.api.resources import Manifest
from ..module_utils.bootstrap.changes import Change
from ..module_utils.bootstrap.mounts import mount_changes
from ..module_utils.bootstrap.server import Server
from ..plugin_utils.bootstrap_action import BootstrapAction


class ActionModule(BootstrapAction):
    def changes(self, server: Server, engines: list[Manifest], auth_methods: list[Manifest]) -> Iterable[Change]:
        return mount_changes(server, engines, auth_methods)
