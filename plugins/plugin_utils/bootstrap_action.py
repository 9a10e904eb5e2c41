"""What the modules of `smalt.openstack.bootstrap` share: the login, rehearsing, check mode and reporting."""

import os
from collections.abc import Iterable
from typing import Any

import yaml
from ansible.plugins.action import ActionBase

from ..module_utils.api.resources import Manifest
from ..module_utils.bootstrap.changes import Change, Survey, require_no_obstacles
from ..module_utils.bootstrap.clusters import Clusters
from ..module_utils.bootstrap.login import login_from
from ..module_utils.bootstrap.server import Server
from ..module_utils.converge.connection import Connection
from ..module_utils.kube.errors import StepError
from .arguments import checked_arguments, plain

Result = dict[str, Any]
# What the modules have found so far that the verdict must weigh.
FINDINGS = "smalt_bootstrap_findings"
NO_FINDINGS: dict[str, list[str]] = {"differences": [], "lacking": [], "refusals": [], "deferred": []}


class BootstrapAction(ActionBase):
    """A subclass lists its changes, or does something else in `perform`."""

    _requires_connection = False
    _needs_a_start = True

    def run(self, tmp: str | None = None, task_vars: dict[str, Any] | None = None) -> Result:
        self.variables = variables = task_vars or {}
        self.result: Result = {"changed": False, "changes": []}
        self.findings = plain(variables.get("ansible_facts", {}).get(FINDINGS) or NO_FINDINGS)
        try:
            if "smalt_needs" not in variables and self._needs_a_start:
                raise StepError("run smalt.openstack.bootstrap_needs first, and register it as smalt_needs")
            self.settings: Manifest = plain(variables["smalt_needs"]["settings"]) if self._needs_a_start else {}
            self.rehearsing = variables.get("smalt_rehearsal") is True
            self.perform(**checked_arguments(type(self).__module__.rpartition(".")[2], self._task.args))
        except StepError as error:
            return self.result | {"failed": True, "msg": str(error)}
        return self.result | {"ansible_facts": {FINDINGS: self.findings}}

    def changes(self, server: Server, *args: Any, **options: Any) -> Iterable[Change]:
        raise NotImplementedError

    def perform(self, *args: Any, **options: Any) -> None:
        server = Server(login_from(os.environ))
        survey = Survey.of(self.changes(server, **options), overwrite=self.settings["on_difference"] == "overwrite")
        lacking, refusals = survey.obstacles(server)
        self.findings["differences"] += [f"{one.subject} ({', '.join(one.differing_fields)})" for one in survey.left]
        if self.rehearsing or self._task.check_mode:
            self.findings["lacking"] += lacking
            self.findings["refusals"] += refusals
        else:
            require_no_obstacles(lacking, refusals)
        if self.rehearsing:
            return
        for change in survey.left:
            self._report(change, "differs")
        for change in survey.due:
            action = "create" if change.before is None else "update"
            if not self._task.check_mode:
                change.write()
                action += "d"
            self.result["changed"] = True
            self._report(change, action)

    @property
    def clusters(self) -> Clusters:
        connection = Connection(*(self.settings[name] for name in ("kubeconfig", "context", "namespace")))
        return Clusters(connection, self.settings["files"])

    def _report(self, change: Change, action: str) -> None:
        before, after = (yaml.safe_dump(one, width=200) if one else "" for one in (change.before, change.after))
        self.result["changes"].append({"action": action, "subject": change.subject, "before": before, "after": after})
        self._display.display(f"{action:9} {change.subject}")
        if self._task.diff:
            headers = dict.fromkeys(("before_header", "after_header"), change.subject)
            self.result.setdefault("diff", []).append({**headers, "before": before, "after": after})
