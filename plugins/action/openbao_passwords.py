"""Store passwords where there are none."""

from collections.abc import Iterable

from ..module_utils.api.resources import Manifest
from ..module_utils.bootstrap.changes import Change
from ..module_utils.bootstrap.passwords import password_changes
from ..module_utils.bootstrap.server import Server
from ..plugin_utils.bootstrap_action import BootstrapAction


class ActionModule(BootstrapAction):
    def changes(self, server: Server, entries: list[Manifest], custom_metadata: Manifest) -> Iterable[Change]:
        return password_changes(server, self.clusters, entries, custom_metadata)
