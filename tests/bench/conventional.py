"""The baseline: a pass as operator-sdk would run it, with a cold ansible-runner and kubernetes.core.

The playbooks in baseline/ have one task for each object or list that a converged pass read when they were generated,
with `playbook_for`. They stay as they are, so that a pass which learns to read less is credited with it.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import RESOURCES, resource_of
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import APPLY_PATCH, Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.managed_fields import applied_fields
from tests.bench.metering import command_cost
from tests.support.driving import ROOT
from tests.support.operating import BIN

READ, APPLY = "kubernetes.core.k8s_info", "kubernetes.core.k8s"
_COLLECTIONS = Path(sys.prefix, "baseline")
_PREFIX = "ansible_collections/kubernetes/core/"
_BY_NAME = {known.qualified_name: known for known in RESOURCES}


def playbook_for(record, client):
    tasks = []
    for read in record.reads:
        kind = _BY_NAME[read["resource"]]
        target = {"api_version": kind.api_version, "kind": kind.kind}
        target |= {key: read[key] for key in ("namespace", "name") if read[key]}
        live = read["name"] and client.get(kind, read["name"], read["namespace"])
        if live and applied_fields(live):
            tasks.append({APPLY: {**target, "definition": f"{{{{ definitions[{len(tasks)}] }}}}"}})
        else:
            selectors = [f"{key}={value}" for key, value in read["labels"].items()]
            tasks.append({READ: target | ({"label_selectors": selectors} if selectors else {})})
    applying = {APPLY: {"apply": True, "server_side_apply": {"field_manager": "baseline", "force_conflicts": True}}}
    return [{"hosts": "localhost", "gather_facts": False, "module_defaults": applying, "tasks": tasks}]


class Baseline:
    def __init__(self, kind, kubeconfig):
        self._playbook = Path(__file__).with_name("baseline") / f"{kind.lower()}.yml"
        self._kubeconfig = str(kubeconfig)
        self._client = Client.from_kubeconfig(self._kubeconfig)
        self.tasks = [next(iter(task.items())) for task in yaml.safe_load(self._playbook.read_text())[0]["tasks"]]
        self._definitions = [self._definition(options) if module == APPLY else None for module, options in self.tasks]
        _install_kubernetes_core()

    def cost(self):
        with tempfile.TemporaryDirectory() as folder:
            variables = Path(folder, "env", "extravars")
            variables.parent.mkdir()
            variables.write_text(
                json.dumps({"definitions": self._definitions, "ansible_python_interpreter": sys.executable})
            )
            environment = {"K8S_AUTH_KUBECONFIG": self._kubeconfig, "ANSIBLE_COLLECTIONS_PATH": str(_COLLECTIONS)}
            command = [BIN / "ansible-runner", "run", folder, "--playbook", self._playbook]
            return command_cost(command, env={**os.environ, **environment})[0]

    def floor(self):
        """The same requests from this process, on a connection that is open."""
        began = time.thread_time()
        for (_, options), definition in zip(self.tasks, self._definitions, strict=True):
            kind, namespace, name = _address(options)
            if definition:
                how = {"content_type": APPLY_PATCH, "query": {"fieldManager": "baseline", "force": "true"}}
                self._client.call("PATCH", kind, namespace, name, body=definition, **how)
            elif name:
                self._client.get(kind, name, namespace)
            else:
                self._client.list(kind, namespace, dict(pair.split("=") for pair in options.get("label_selectors", ())))
        return time.thread_time() - began

    def _definition(self, options):
        """The live spec, so the baseline pays for no template and changes nothing."""
        kind, namespace, name = _address(options)
        live = self._client.get(kind, name, namespace) or {}
        body = {key: live[key] for key in ("spec", "rules", "roleRef", "subjects") if key in live}
        return {"apiVersion": kind.api_version, "kind": kind.kind, "metadata": {"name": name}, **body}


def _address(options):
    kind = resource_of({"apiVersion": options["api_version"], "kind": options["kind"]})
    return kind, options.get("namespace", ""), options.get("name", "")


def _install_kubernetes_core():
    if (_COLLECTIONS / _PREFIX).exists():
        return
    with tempfile.TemporaryDirectory() as folder:
        download = [BIN / "pip", "download", "--quiet", "--no-deps", "--dest", folder, "ansible"]
        subprocess.run([*download, "--constraint", ROOT / "constraints.txt"], check=True, capture_output=True)
        with zipfile.ZipFile(next(Path(folder).glob("*.whl"))) as wheel:
            wheel.extractall(_COLLECTIONS, [name for name in wheel.namelist() if name.startswith(_PREFIX)])
