"""Two ways to run Smalt beside the real neighbours, and using what it delivers."""

import json
import subprocess
import tempfile
from pathlib import Path

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.kinds import KINDS
from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES
from ansible_collections.smalt.openstack.plugins.module_utils.manifests import read_manifests
from smalt_sandbox import wait_for

PATIENCE = 480


class FromWorkstation:
    def __init__(self, sandbox):
        self.sandbox, self.api = sandbox, sandbox.api

    def apply(self, *files):
        self.sandbox.smalt("apply", *options(files), "--timeout", f"{PATIENCE}s")

    def delete(self, *files):
        self.sandbox.smalt("delete", *options(files), "--yes", "--timeout", f"{PATIENCE}s")

    def outwait(self, kind, namespace, name, seconds):
        """For a deletion that has begun."""
        self.sandbox.smalt("delete", f"{kind}/{name}", "-n", namespace, "--yes", "--timeout", f"{seconds}s")

    def settle(self):
        """Nothing runs between two commands."""


class ThroughOperator:
    def __init__(self, sandbox, operator):
        self.sandbox, self.api, self.operator = sandbox, sandbox.api, operator

    def apply(self, *files):
        self.sandbox.kubectl("apply", *options(files))
        for address in _resources(files):
            self.api.wait_for_condition(*address, timeout=PATIENCE)

    def delete(self, *files):
        self.sandbox.kubectl("delete", *options(files), "--wait=false")
        for address in _resources(files):
            self.api.wait_until_gone(*address, timeout=PATIENCE)

    def outwait(self, kind, namespace, name, seconds):
        self.api.wait_until_gone(kind, namespace, name, timeout=seconds)

    def settle(self):
        self.operator.wait_until_idle(PATIENCE)


def options(files):
    return [word for file in files for word in ("-f", file)]


def _resources(files):
    objects = [obj for obj in read_manifests(*files) if obj["kind"] in KINDS]
    return [(obj["kind"], obj["metadata"]["namespace"], obj["metadata"]["name"]) for obj in objects]


def written(folder, *objects):
    path = Path(tempfile.mkdtemp(dir=folder), "manifests.yaml")
    path.write_text(yaml.safe_dump_all(objects))
    return path


def issue_token(sandbox, secret):
    """What `openstack token issue` says to a Secret's clouds.yaml, or None if Keystone refuses the login."""
    (cloud,) = yaml.safe_load(secret["clouds.yaml"])["clouds"]
    with tempfile.TemporaryDirectory(dir=sandbox.folder) as home:
        Path(home, "clouds.yaml").write_text(secret["clouds.yaml"])
        Path(home, "ca.crt").write_text(sandbox.stand_ins.authority.certificate)
        client = sandbox.real_programs.keystone_python.with_name("openstack")
        result = subprocess.run(
            [client, f"--os-cloud={cloud}", "--os-cacert=ca.crt", "token", "issue", "--format=json"],
            cwd=home,
            env={"HOME": home, "NO_PROXY": "127.0.0.1", **sandbox.proxy.environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
    if result.returncode:
        assert "HTTP 401" in result.stderr or "Could not find Application Credential" in result.stderr, result.stderr
        return None
    return json.loads(result.stdout)


def wait_until_nothing_terminates(api, *namespaces):
    def terminating():
        return [
            (known.kind, obj["metadata"]["name"], obj["metadata"].get("finalizers"))
            for known in RESOURCES
            for namespace in namespaces
            if known.namespaced
            for obj in api.request("GET", known.path(namespace))["items"]
            if "deletionTimestamp" in obj["metadata"]
        ]

    wait_for(lambda: not terminating(), "every deletion to finish", 60, seen=terminating)
