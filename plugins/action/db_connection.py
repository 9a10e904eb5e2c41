"""Derive the database URL into a Secret."""

from ..module_utils.api.resources import Manifest
from ..module_utils.credentials.database_url import derive_connection_secret
from ..module_utils.engine.run import Pass
from ..plugin_utils.pass_action import PassAction, Result


class ActionModule(PassAction):
    def perform(self, run: Pass, cluster: str | None, name: str, database: Manifest, tls_directory: str) -> Result:
        return {"digest": derive_connection_secret(run.cluster(cluster), name, database, tls_directory)}
