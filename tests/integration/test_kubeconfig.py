"""A kubeconfig means to Smalt what it means to kubectl."""

import base64
import json
import os
import subprocess

import pytest
import yaml
from kubernetes.config import incluster_config

from ansible_collections.smalt.openstack.plugins.module_utils.api.resources import resource
from ansible_collections.smalt.openstack.plugins.module_utils.converge.connection import Connection, Ref
from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import (
    credentials_from_mapping,
    load_credentials,
)
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import BadKubeconfig
from ansible_collections.smalt.openstack.plugins.module_utils.kube.proxies import proxy_from_environment
from smalt.workstation.passes import WarmPasses
from tests.support.operating import RunningOperator, free_port
from tests.support.stock import ansible_playbook

# A JSON web token with the claims {"exp": 1}.
EXPIRED = "e30.eyJleHAiOiAxfQ.e30"


def written(file, content):
    file.write_text(yaml.safe_dump(content))
    return file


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
    config, files = yaml.safe_load(sandbox.kubeconfig.read_text()), [tmp_path / "config"]
    for part in ("cluster", "user"):
        settings, folder = config[f"{part}s"][0][part], tmp_path / part
        folder.mkdir()
        for field in [key.removesuffix("-data") for key in settings if key.endswith("-data")]:
            (folder / field).write_bytes(base64.b64decode(settings.pop(f"{field}-data")))
            settings[field] = field
        files.append(written(folder / "config", {f"{part}s": config.pop(f"{part}s")}))
    written(files[0], config)

    client = Client.from_kubeconfig(os.pathsep.join(map(str, files)))
    assert client.get(resource("Namespace"), namespace)["metadata"]["name"] == namespace


@pytest.mark.parametrize("has_empty_file", [False, True])
def test_a_pod_without_a_kubeconfig_uses_its_service_account(sandbox, namespace, tmp_path, monkeypatch, has_empty_file):
    if has_empty_file:
        (tmp_path / ".kube").mkdir()
        (tmp_path / ".kube/config").touch()
    sandbox.kubectl("create", "serviceaccount", "pod", "-n", namespace)
    (tmp_path / "token").write_text(sandbox.kubectl("create", "token", "pod", "-n", namespace).stdout)
    cluster = yaml.safe_load(sandbox.kubeconfig.read_text())["clusters"][0]["cluster"]
    (tmp_path / "ca.crt").write_bytes(base64.b64decode(cluster["certificate-authority-data"]))
    monkeypatch.setattr(incluster_config, "SERVICE_TOKEN_FILENAME", str(tmp_path / "token"))
    monkeypatch.setattr(incluster_config, "SERVICE_CERT_FILENAME", str(tmp_path / "ca.crt"))
    monkeypatch.delenv("KUBECONFIG", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", cluster["server"].rpartition(":")[2])

    client = Client.from_kubeconfig()
    review = client.request("POST", "/apis/authentication.k8s.io/v1/selfsubjectreviews", {}).json()
    assert review["status"]["userInfo"]["username"] == f"system:serviceaccount:{namespace}:pod"
    assert client.credentials.in_cluster


def with_user(settings):
    return config_for("a", 1) | {"users": [{"name": "a", "user": settings}]}


@pytest.mark.parametrize(
    ("user", "headers"),
    [
        (None, {}),
        ({"token": "", "tokenFile": "token"}, {"Authorization": "Bearer filed"}),
        ({"exec": {"apiVersion": "v1", "command": "./plugin"}}, {"Authorization": "Bearer issued"}),
        ({"auth-provider": {"name": "oidc", "config": {"id-token": EXPIRED}}}, {"Authorization": f"Bearer {EXPIRED}"}),
    ],
)
def test_ways_to_log_in(tmp_path, user, headers):
    (tmp_path / "token").write_text("filed\n")
    answer = json.dumps({"apiVersion": "v1", "kind": "ExecCredential", "status": {"token": "issued"}})
    (tmp_path / "plugin").write_text(f"#!/bin/sh\necho '{answer}'\n")
    (tmp_path / "plugin").chmod(0o700)
    assert load_credentials(str(written(tmp_path / "config", with_user(user)))).headers == headers


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        (config_for("a", 1) | {"users": [{"name": "a", "token": "hunter2"}]}, "user a lacks the key user"),
        (config_for("a", 1) | {"clusters": None}, "no cluster with a server"),
        (config_for("a", 1, current=""), "no current-context"),
        (config_for("a", 1, current="b"), "no context b"),
        (with_user({"token": "hunter2", "as": "a\nb"}), "impersonation contains a character"),
        (with_user({"token": "hunter2", "as-groups": ["readers"]}), "but no as"),
        (with_user({"client-key": "hunter2" * 100}), "client-key does not name a readable file"),
        (with_user({"tokenFile": "hunter2"}), "tokenFile does not name a readable file"),
        (with_user({"exec": {"apiVersion": "v1", "command": "false"}}), "plugin false failed with exit code 1"),
        (with_user({"auth-provider": {"name": "azure"}}), "use an exec plugin"),
        (with_user({"auth-provider": {"name": "oidc", "config": {"client-secret": "hunter2"}}}), "no id-token"),
    ],
)
def test_a_refusal_names_the_cause_and_quotes_no_credential(tmp_path, config, cause):
    with pytest.raises(BadKubeconfig, match=cause) as refusal:
        load_credentials(str(written(tmp_path / "config", config)))
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("encode", [yaml.safe_dump, json.dumps])
def test_content_in_place_of_a_path_is_not_quoted(encode):
    with pytest.raises(BadKubeconfig, match="not to its content") as refusal:
        load_credentials(encode(with_user({"token": "hunter2" * 100})))
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("field", ["as", "as-uid", "as-groups", "as-user-extra"])
def test_a_registration_cannot_ask_for_impersonation(field):
    with pytest.raises(BadKubeconfig, match="impersonation"):
        credentials_from_mapping(with_user({"token": "hunter2", field: "reader"}))


def test_a_registration_cannot_name_a_socks_proxy():
    config = config_for("a", 1)
    config["clusters"][0]["cluster"]["proxy-url"] = "socks5://127.0.0.1:2"
    with pytest.raises(BadKubeconfig, match="not an http or https URL"):
        credentials_from_mapping(config)


def test_a_file_is_read_as_go_reads_it(sandbox, tmp_path):
    file = tmp_path / "arn:aws:eks"
    config = config_for("2026-01-01", 1) | {"users": [{"name": "2026-01-01"}]}
    file.write_text(yaml.safe_dump(config).replace("'", "") + "---\n")
    name = sandbox.kubectl("config", "current-context", kubeconfig=file).stdout.strip()
    assert load_credentials(str(file), name).server == "https://127.0.0.1:1"


@pytest.mark.parametrize(("part", "field"), [("cluster", "client-key"), ("user", "certificate-authority")])
def test_a_misplaced_field_does_not_tell_a_registration_whether_a_file_exists(tmp_path, part, field):
    config = config_for("a", 1)
    config[f"{part}s"][0][part][field] = str(tmp_path / "absent")
    assert credentials_from_mapping(config).server == "https://127.0.0.1:1"


@pytest.mark.parametrize(
    ("host", "no_proxy", "is_direct"),
    [
        ("api.corp.test", "", False),
        ("api.corp.test", "*", True),
        ("api.corp.test", "a, CORP.test", True),
        ("api.corp.test", "*.corp.test", True),
        ("api.corp.test", "orp.test,", False),
        ("corp.test", ".corp.test", False),
        ("corp.test:6443", "corp.test:6443", True),
        ("corp.test:6443", "corp.test:443", False),
        ("10.96.0.1", "10.96.0.0/12", True),
        ("10.96.0.1", "0.1,fd00::/8", False),
        ("[fd00:10:96::1]:443", "10.0.0.0/8,fd00:10:96::/112", True),
        ("[fd00::1]:6443", "[fd00::1]:6443", True),
        ("[fd00::1]:6443", "fd00::2", False),
        ("localhost", "", True),
        ("[::1]", "", True),
    ],
)
def test_no_proxy_is_read_as_in_go(monkeypatch, host, no_proxy, is_direct):
    monkeypatch.setenv("HTTPS_PROXY", "127.0.0.1:3")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    monkeypatch.delenv("no_proxy", raising=False)
    assert proxy_from_environment(f"https://{host}") == (None if is_direct else "http://127.0.0.1:3")


def with_a_dead_context(kubeconfig, current=None):
    config, dead = yaml.safe_load(kubeconfig.read_text()), config_for("dead", free_port())
    both = {section: config[section] + dead[section] for section in ("clusters", "contexts", "users")}
    return both | {"current-context": current or config["current-context"]}


def test_a_command_stays_with_its_context(namespace, new_neutron, sandbox, tmp_path):
    connection = Connection(str(written(tmp_path / "config", with_a_dead_context(sandbox.kubeconfig))))
    ref = Ref("Neutron", namespace, new_neutron().name)
    assert connection.read(ref)
    written(tmp_path / "config", with_a_dead_context(sandbox.kubeconfig, "dead"))
    with WarmPasses(connection, ["Neutron"]) as passes:
        assert passes.run(ref).changes


def test_an_operator_stays_with_its_context(namespace, new_neutron, sandbox, smalt_kubeconfig, tmp_path):
    kubeconfig = written(tmp_path / "config", with_a_dead_context(smalt_kubeconfig))
    with RunningOperator(sandbox, kubeconfig, f"--namespace={namespace}") as operator:
        written(kubeconfig, with_a_dead_context(smalt_kubeconfig, "dead"))
        new_neutron()
        assert operator.wait_for_pass(namespace, bool, "the first pass")["changes"]


def test_a_playbook_stays_with_its_context_and_logs_in_once(namespace, new_neutron, sandbox, tmp_path):
    config, runs = with_a_dead_context(sandbox.users.kubeconfig("certified")), tmp_path / "runs"
    user, version = config["users"][0]["user"], "client.authentication.k8s.io/v1"
    status = {
        "clientCertificateData": base64.b64decode(user.pop("client-certificate-data")).decode(),
        "clientKeyData": base64.b64decode(user.pop("client-key-data")).decode(),
    }
    (tmp_path / "answer").write_text(json.dumps({"apiVersion": version, "kind": "ExecCredential", "status": status}))
    script = f"echo >> {runs}; cat {tmp_path / 'answer'}"
    user["exec"] = {"apiVersion": version, "command": "sh", "args": ["-c", script]}
    kubeconfig = written(tmp_path / "config", config)
    tasks = [
        {"smalt.openstack.begin": {"kind": "Neutron"}},
        {"command": f"{sandbox.programs / 'kubectl'} config use-context dead"},
        {"smalt.openstack.condition": {"type": "SecretsReady", "reason": "SecretsAvailable"}},
        {"smalt.openstack.finish": {}},
    ]
    playbook = written(tmp_path / "play.yml", [{"hosts": "localhost", "gather_facts": False, "tasks": tasks}])
    neutron = new_neutron()

    ran = ansible_playbook(playbook, kubeconfig, smalt_namespace=namespace, smalt_name=neutron.name)
    assert ran.returncode == 0, ran.stdout
    assert neutron.condition("SecretsReady")[0] == "True"
    assert len(runs.read_text().splitlines()) == 1
