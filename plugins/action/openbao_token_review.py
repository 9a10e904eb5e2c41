"""Tell OpenBao how to check a service account's token."""

from collections.abc import Iterable

from ..module_utils.api.resources import Manifest
from ..module_utils.bootstrap.changes import Change
from ..module_utils.bootstrap.server import Server
from ..module_utils.bootstrap.token_review import Choices, review_changes
from ..plugin_utils.bootstrap_action import BootstrapAction


class ActionModule(BootstrapAction):
    def changes(
        self, server: Server, servers: dict[str, str], targets: list[Manifest], reviewer: Manifest, **given: list[str]
    ) -> Iterable[Change]:
        return review_changes(server, self.clusters, servers, targets, Choices.of(targets, **given), reviewer)
