"""Running the workstation's commands, and comparing what they say with what the API server saw."""

import json
import os
import subprocess
from contextlib import contextmanager, nullcontext
from unittest import mock

import yaml
from click.testing import CliRunner

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource_of
from ansible_collections.smalt.openstack.plugins.module_utils.engine import leases
from ansible_collections.smalt.openstack.plugins.module_utils.engine.record import Settings
from smalt.cli.main import main
from smalt.runner.passes import PassRunner
from smalt_sandbox import manifest
from tests.support.operating import BIN, heed_ctrl_c

USER = "workstation"
READ_ONLY = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]}]


class Workstation:
    """Commands run in this process and on the session's runner, which saves each the start of one."""

    def __init__(self, sandbox, runner, folder):
        self.sandbox, self.runner, self.folder = sandbox, runner, folder
        self.kubeconfig = sandbox.users.kubeconfig(USER)
        self.last = None

    def file(self, *objects):
        path = self.folder / "manifests.yaml"
        path.write_text(yaml.safe_dump_all(objects))
        return str(path)

    def run(self, *arguments, kubeconfig=None, exit_code=0, **options):
        def runner_for(playbooks, site):
            return nullcontext(self.runner) if site == self.runner.site else PassRunner(playbooks, site=site)

        with mock.patch("smalt.workstation.passes.PassRunner", runner_for):
            command = [*arguments, "--kubeconfig", str(kubeconfig or self.kubeconfig)]
            result = CliRunner().invoke(main, command, catch_exceptions=False, **options)
        assert result.exit_code == exit_code, result.output
        self.last = result
        return result

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "-o", "json", **options).stdout)

    def start(self, *arguments, **options):
        """The real command, as a process in a group of its own, like one at a terminal."""
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options}
        environment = {**os.environ, "KUBECONFIG": str(self.kubeconfig)}
        streams["preexec_fn"] = heed_ctrl_c
        return subprocess.Popen([BIN / "smalt", *arguments], env=environment, text=True, process_group=0, **streams)

    def writes(self, mark):
        """All that it stored or tried to. Asking about a permission stores nothing."""
        return [one for one in self.sandbox.audit.writes(mark, user=USER) if one.resource != "selfsubjectaccessreviews"]

    def plan_then_apply(self, *objects):
        """Checks that the plan stores nothing and names exactly what the apply then changes. Returns the plan."""
        file, mark = self.file(*objects), self.sandbox.audit.mark()
        plan = self.json("plan", "-f", file, "--exit-code", exit_code=3)
        assert self.writes(mark) == []
        assert plan["complete"], plan["resources"]
        self.run("apply", "-f", file, "--timeout", "8m")
        written = {
            (one.resource, one.namespace if one.resource != "namespaces" else "", one.name)
            for one in self.writes(mark)
            if one.code < 300 and not one.subresource and one.resource != "events"
            # This takes back the labels that the OpenBao operator set meanwhile, which leaves the namespace as it was.
            if (one.resource, one.verb) != ("namespaces", "patch")
        }
        planned = named_by(plan)
        # These answer what the services' operators create, which no plan knows of.
        written -= {one for one in written - planned if one[0] == "databases" or "-keystone-kept-" in one[2]}
        # The garbage collector may be first to delete a Secret whose ExternalSecret has just gone.
        collected = self.sandbox.audit.writes(mark, verb="delete", resource="secrets", code=200)
        written |= planned & {(one.resource, one.namespace, one.name) for one in collected}
        assert planned == written, f"only planned: {planned - written}; only written: {written - planned}"
        return plan


def named_by(plan):
    """Without what the garbage collector deletes."""
    return {(resource_of(one).plural, one["namespace"], one["name"]) for one in plan["changes"] if not one["cascade"]}


def consequences(plan, effect):
    return {one["name"]: one["message"] for one in plan["consequences"] if one["type"] == effect}


@contextmanager
def operator_lease(sandbox, namespace, holder="", kinds=("Neutron",), **settings):
    """The Lease of an operator, kept in this namespace and live if it has a holder. No operator runs."""
    annotations = leases.operator_annotations([*kinds], Settings(**settings))
    metadata = {"labels": leases.OPERATOR_LABELS, "annotations": annotations}
    spec = leases.held_by(holder, 3600, {})
    sandbox.api.create(manifest("Lease", namespace, leases.NEUTRON_LEASE, metadata=metadata, spec=spec))
    try:
        yield
    finally:
        sandbox.api.delete("Lease", namespace, leases.NEUTRON_LEASE)
