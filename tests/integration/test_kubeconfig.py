"""A kubeconfig means to Smalt what it means to kubectl."""

import base64
import json
import os
import subprocess

import pytest
import yaml

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import load_credentials
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import BadKubeconfig
from tests.support.stock import ansible_playbook


def config_for(name, port, current=None):
    return {
        "clusters": [{"name": name, "cluster": {"server": f"https://127.0.0.1:{port}"}}],
        "users": [{"name": name, "user": {"token": f"token-{port}"}}],
        "contexts": [{"name": name, "context": {"cluster": name, "user": name, "namespace": f"n{port}"}}],
        "current-context": name if current is None else current,
    }


@pytest.mark.parametrize(
    "configs",
    [
        [config_for("staging", 1), config_for("production", 2)],
        [config_for("staging", 1, current=""), config_for("production", 2)],
        [config_for("staging", 1, current="production"), config_for("production", 2, current="staging")],
        [config_for("same", 1), config_for("same", 2)],
        [None, config_for("staging", 1), None],
    ],
)
def test_several_files_merge_as_in_kubectl(sandbox, tmp_path, configs):
    files = [tmp_path / str(index) for index in range(len(configs))]
    for file, config in zip(files, configs, strict=True):
        file.write_text(yaml.safe_dump(config) if config else "")
    paths = os.pathsep.join(map(str, [tmp_path / "absent", "~no-such-user/config", *files]))
    view = [sandbox.programs / "kubectl", "config", "view", "--minify", "--raw", "--output=json"]
    chosen = json.loads(subprocess.check_output(view, env={"KUBECONFIG": paths}))

    credentials = load_credentials(paths)
    assert credentials.server == chosen["clusters"][0]["cluster"]["server"]
    assert credentials.namespace == chosen["contexts"][0]["context"]["namespace"]
    assert credentials.headers == {"Authorization": f"Bearer {chosen['users'][0]['user']['token']}"}


def test_a_relative_path_starts_at_the_file_that_names_it(sandbox, namespace, tmp_path):
    config = yaml.safe_load(sandbox.kubeconfig.read_text())
    cluster, folder = config["clusters"][0]["cluster"], tmp_path / "clusters"
    folder.mkdir()
    (folder / "ca.crt").write_bytes(base64.b64decode(cluster.pop("certificate-authority-data")))
    cluster["certificate-authority"] = "ca.crt"
    (folder / "config").write_text(yaml.safe_dump({"clusters": config.pop("clusters")}))
    (tmp_path / "config").write_text(yaml.safe_dump(config))

    client = Client.from_kubeconfig(f"{tmp_path / 'config'}{os.pathsep}{folder / 'config'}")
    assert client.get(resource("Namespace"), namespace)["metadata"]["name"] == namespace


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"users": [{"name": "a", "token": "hunter2"}]}, "Expected key user"),
        ({"users": [{"name": "a", "user": {"token": "hunter2", "as": "reader"}}]}, "impersonation"),
        ({"users": [{"name": "a", "user": {"token": "hunter2", "as-groups": ["readers"]}}]}, "impersonation"),
        ({"users": [{"name": "a", "user": {"exec": {"apiVersion": "v1", "command": "false"}}}]}, "plugin false"),
        ({"current-context": ""}, "no current-context"),
    ],
)
def test_a_refusal_names_the_cause_and_quotes_no_credential(tmp_path, change, cause):
    (tmp_path / "config").write_text(yaml.safe_dump(config_for("a", 1) | change))
    with pytest.raises(BadKubeconfig, match=cause) as refusal:
        load_credentials(str(tmp_path / "config"))
    assert "hunter2" not in str(refusal.value)


def test_a_task_that_sends_no_request_runs_no_credential_plugin(namespace, new_neutron, sandbox, tmp_path):
    config, runs = yaml.safe_load(sandbox.kubeconfig.read_text()), tmp_path / "runs"
    user, version = config["users"][0]["user"], "client.authentication.k8s.io/v1"
    status = {
        "clientCertificateData": base64.b64decode(user.pop("client-certificate-data")).decode(),
        "clientKeyData": base64.b64decode(user.pop("client-key-data")).decode(),
    }
    (tmp_path / "answer").write_text(json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": status}))
    script = f"echo >> {runs}; cat {tmp_path / 'answer'}"
    user["exec"] = {"apiVersion": version, "command": "sh", "args": ["-c", script]}
    (tmp_path / "config").write_text(yaml.safe_dump(config))
    tasks = [
        {"smalt.openstack.begin": {"kind": "Neutron"}},
        {"smalt.openstack.condition": {"type": "SecretsReady", "reason": "SecretsAvailable"}},
        {"smalt.openstack.finish": {"ready_when": ["SecretsReady"]}},
    ]
    (tmp_path / "play.yml").write_text(yaml.safe_dump([{"hosts": "localhost", "gather_facts": False, "tasks": tasks}]))
    neutron = new_neutron()

    ran = ansible_playbook(
        tmp_path / "play.yml", tmp_path / "config", smalt_namespace=namespace, smalt_name=neutron.name
    )
    assert ran.returncode == 0, ran.stdout
    assert neutron.condition("Ready")[0] == "True"
    assert len(runs.read_text().splitlines()) == 2, "once for begin and once for finish"
