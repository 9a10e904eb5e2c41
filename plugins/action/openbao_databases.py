"""Register MariaDBs and their dynamic logins with the database engine."""

from collections.abc import Iterable

from ..module_utils.api.resources import Manifest
from ..module_utils.bootstrap.changes import Change
from ..module_utils.bootstrap.databases import database_changes
from ..module_utils.bootstrap.server import Server
from ..plugin_utils.bootstrap_action import BootstrapAction


class ActionModule(BootstrapAction):
    def changes(
        self, server: Server, databases: list[Manifest], addresses: list[str], lease: Manifest
    ) -> Iterable[Change]:
        return database_changes(server, self.clusters, databases, addresses, lease, self.findings["deferred"])
