"""Work out what the planes in a file need of OpenBao, and check that it can be asked."""

import os
from dataclasses import asdict
from typing import Any

from ..module_utils.bootstrap.login import login_from
from ..module_utils.bootstrap.needs import needs_of
from ..module_utils.bootstrap.server import Server
from ..module_utils.kube.errors import StepError
from .arguments import plain
from .bootstrap_action import NO_FINDINGS, BootstrapAction
from .inventory import take_cluster_options
from .preloading import preload

preload()


class ActionModule(BootstrapAction):
    _needs_a_start = False

    def perform(self, **settings: Any) -> None:
        if not settings["files"] or not all(settings["files"]):
            raise StepError("say which file holds the planes: -f FILE, or -e smalt_file=FILE")
        if len(hosts := self.variables.get("ansible_play_hosts_all", ())) > 1:
            raise StepError(f"BAO_ADDR names one OpenBao, so prepare one site at a time, as with --limit {hosts[0]}")
        settings |= take_cluster_options(settings, self.variables, self._templar)
        self.settings, self.findings = settings, plain(NO_FINDINGS)
        server = Server(login_from(os.environ))
        clusters = self.clusters
        needs = asdict(needs_of(clusters))
        server.require_usable()
        self.result["notes"] = needs.pop("warnings")
        for warning in self.result["notes"]:
            self._display.warning(warning)
        # A later `kubectl config use-context` must not move the rest of the run.
        self.result |= {**needs, "settings": {**settings, "context": clusters.connection.context}}
