"""Each shape of kubeconfig goes to kubectl, to Smalt's client and to its watches, and the server says who came."""

import asyncio
import json
import subprocess
import time
from datetime import UTC, datetime

import aiohttp
import pytest
from aiohttp_socks import ProxyError

from ansible_collections.smalt.openstack.plugins.module_utils.kube.client import Client
from ansible_collections.smalt.openstack.plugins.module_utils.kube.credentials import load_credentials
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import BadKubeconfig, StepError
from smalt.shim.kopf_thread import KopfThread
from tests.support.driving import example
from tests.support.logins import (
    BEHIND,
    BETA,
    CERTIFICATE,
    NO_AUTHORITY,
    PEM,
    PIPED,
    V1,
    answering_from_a_file,
    at_a_terminal,
    plugin,
    running_world,
    starts,
    through_a_pipe,
    written,
)
from tests.support.operating import BIN

WHO = "/apis/authentication.k8s.io/v1/selfsubjectreviews"
ACCOUNT = "system:serviceaccount:default:logins"
# A JSON web token with the claims {"exp": 1}.
EXPIRED = "e30.eyJleHAiOiAxfQ.e30"


def oidc(**config):
    issuer = {"idp-issuer-url": "http://$issuer", "client-id": "smalt"}
    return {"auth-provider": {"name": "oidc", "config": issuer | {k.replace("_", "-"): v for k, v in config.items()}}}


def shape(who, user=CERTIFICATE, cluster=None, environment=None, via=None):
    """`who` is the user that the server sees, or None. `via` is the proxy, and the host that it is asked for."""
    return who, user, cluster or {}, environment or {}, via


SHAPES = {
    "certificate": shape("alice"),
    "certificate files": shape(
        "alice",
        {"client-certificate": "keys/alice.crt", "client-key": "./keys/../keys/alice.key"},
        {**NO_AUTHORITY, "certificate-authority": "keys/ca.crt"},
    ),
    "token": shape(ACCOUNT, {"token": "$token"}),
    "wrong token": shape(None, {"token": "wrong"}),
    "tokenFile": shape(ACCOUNT, {"tokenFile": "keys/token"}),
    "tokenFile and a stale token": shape(ACCOUNT, {"tokenFile": "keys/token", "token": "stale"}),
    "token and an absent tokenFile": shape(ACCOUNT, {"tokenFile": "absent", "token": "$token"}),
    "absent tokenFile": shape(None, {"tokenFile": "absent"}),
    "as": shape("bob", {**CERTIFICATE, "as": "bob"}),
    "as, with all its parts": shape(
        "Zoë 李",
        {
            **CERTIFICATE,
            "as": "Zoë 李",
            "as-uid": "7",
            "as-groups": ["one", "two, three"],
            "as-user-extra": {"example.org/why": ["a", "b"], "scopes": ["c"]},
        },
    ),
    "as, without the right": shape(None, {"token": "$token", "as": "bob"}),
    "as-groups alone": shape(None, {**CERTIFICATE, "as-groups": ["one"]}),
    "insecure": shape("alice", cluster={**NO_AUTHORITY, "insecure-skip-tls-verify": True}),
    "insecure with an authority": shape(None, cluster={"insecure-skip-tls-verify": True}),
    "unknown authority": shape(None, cluster=NO_AUTHORITY),
    "the server's own certificate": shape("alice", cluster={"certificate-authority-data": "$leaf64"}),
    "wrong tls-server-name": shape(None, cluster={"tls-server-name": "other.test"}),
    "IPv6": shape("alice", cluster={"server": "https://$forward6/", "tls-server-name": "localhost"}),
    "no scheme, and so no login": shape("admin", plugin(command="absent"), {"server": "$plain", **NO_AUTHORITY}),
    "plugin": shape(ACCOUNT, plugin()),
    "plugin, v1beta1": shape(ACCOUNT, plugin(version=BETA, interactiveMode=None)),
    "plugin on PATH": shape(ACCOUNT, plugin(command="plugin"), environment={"PATH": "$folder:$path"}),
    "plugin that is given another PATH": shape(
        ACCOUNT,
        plugin(command="plugin", env=[*plugin()["exec"]["env"], {"name": "PATH", "value": "/usr/bin:/bin"}]),
        environment={"PATH": "$folder:$path"},
    ),
    "plugin with a certificate": shape("alice", plugin(PEM)),
    "plugin with both, and as": shape("bob", {**plugin({**PEM, "token": "$token"}), "as": "bob"}),
    "plugin with an expired token": shape(
        ACCOUNT, plugin({"token": "$token", "expirationTimestamp": "2001-01-01T00:00:00Z"})
    ),
    "plugin with provideClusterInfo": shape(
        ACCOUNT,
        plugin(provideClusterInfo=True),
        {
            **BEHIND,
            **NO_AUTHORITY,
            "certificate-authority": "keys/ca.crt",
            "proxy-url": "http://$http",
            "extensions": [{"name": "client.authentication.k8s.io/exec", "extension": {"audience": "a"}}],
        },
    ),
    "plugin beside a token": shape(ACCOUNT, {**plugin(command="absent"), "token": "$token"}),
    "plugin that needs a terminal": shape(None, plugin(interactiveMode="Always")),
    "plugin that is absent": shape(None, plugin(command="absent")),
    "plugin with half a pair": shape(None, plugin({"clientCertificateData": "$certificate"})),
    "plugin in another version": shape(None, plugin(version=BETA, apiVersion=V1)),
    "oidc": shape(ACCOUNT, oidc(id_token="$token")),
    "oidc, expired": shape(ACCOUNT, oidc(id_token=EXPIRED, refresh_token="good")),
    "oidc, expired for good": shape(None, oidc(id_token=EXPIRED, refresh_token="spent")),
    "http proxy, which gets no token": shape(ACCOUNT, {"token": "$token"}, {"proxy-url": "http://$http"}),
    "http proxy with a login": shape(
        "alice", cluster={**BEHIND, "proxy-url": "http://u:p%40ss@$locked"}, via=("locked", "api.cluster.test")
    ),
    "http proxy with a wrong login": shape(None, cluster={"proxy-url": "http://u:hunter2@$locked"}),
    "http proxy to IPv6": shape(
        "alice", cluster={**BEHIND, "server": "https://[::1]:6443", "proxy-url": "http://$http"}, via=("http", "::1")
    ),
    "https proxy": shape(
        "alice",
        cluster={"proxy-url": "https://$https", "certificate-authority-data": "$both64"},
        via=("https", "127.0.0.1"),
    ),
    "socks5": shape("alice", cluster={**BEHIND, "proxy-url": "socks5://$socks"}, via=("socks", "api.cluster.test")),
    "socks5 on IPv6 with a login": shape(
        "alice",
        cluster={**BEHIND, "server": "https://[::1]:6443", "proxy-url": "socks5://u:p%40ss@$socks6"},
        via=("socks6", "::1"),
    ),
    "socks5 with a wrong login": shape(None, cluster={"proxy-url": "socks5://u:hunter2@$socks6"}),
    "socks4": shape(None, cluster={"proxy-url": "socks4://$socks"}),
    "HTTPS_PROXY without a scheme": shape(
        "alice", cluster=BEHIND, environment={"HTTPS_PROXY": "$http"}, via=("http", "api.cluster.test")
    ),
    "HTTPS_PROXY with socks5": shape(
        "alice", cluster=BEHIND, environment={"https_proxy": "socks5://$socks"}, via=("socks", "api.cluster.test")
    ),
    "HTTPS_PROXY and loopback": shape("alice", environment={"HTTPS_PROXY": "$locked", "ALL_PROXY": "$locked"}),
    "proxy-url and NO_PROXY": shape(
        "alice", cluster={"proxy-url": "http://$http"}, environment={"NO_PROXY": "*"}, via=("http", "127.0.0.1")
    ),
}


@pytest.fixture(scope="module")
def world(sandbox, tmp_path_factory):
    with running_world(sandbox, tmp_path_factory.mktemp("logins")) as running:
        yield running


def by_kubectl(kubeconfig):
    command = ["kubectl", f"--kubeconfig={kubeconfig}", "create", "--raw", WHO, "-f", "-"]
    return json.loads(subprocess.run(command, input="{}", capture_output=True, text=True).stdout or "{}")


def by_client(kubeconfig):
    try:
        return Client.from_kubeconfig(str(kubeconfig)).request("POST", WHO, {}).json()
    except StepError as error:
        assert "hunter2" not in str(error)
        return {}


def by_watches(kubeconfig):
    async def ask():
        login = await KopfThread("", lambda: load_credentials(str(kubeconfig)), None)._log_in()
        async with login.aiohttp_session as session, session.post(login.server + WHO, json={}) as response:
            return await response.json()

    try:
        return asyncio.run(ask())
    except (BadKubeconfig, aiohttp.ClientError, ProxyError) as error:
        assert "hunter2" not in str(error)
        return {}


@pytest.mark.parametrize("name", SHAPES)
def test_kubectl_and_smalt_agree(world, tmp_path, monkeypatch, name):
    who, user, cluster, variables, via = SHAPES[name]
    for variable, value in world.filled(variables, tmp_path).items():
        monkeypatch.setenv(variable, value)
    seen = []
    for ask in (by_kubectl, by_client, by_watches):
        for proxy in world.proxies.values():
            proxy.asked.clear()
        status = ask(world.kubeconfig(tmp_path, user, cluster)).get("status")
        seen.append(status["userInfo"] if isinstance(status, dict) else None)
        assert (seen[-1] and seen[-1]["username"]) == who, ask.__name__
        assert not via or set(world.proxies[via[0]].asked) == {via[1]}, ask.__name__
    assert seen[0] == seen[1] == seen[2]
    assert all(told == starts(tmp_path)[0] for told in starts(tmp_path))


@pytest.mark.parametrize(
    ("user", "message"),
    [
        (
            plugin(command="absent", installHint="Run\n  brew install it"),
            "absent was not found\nRun\n  brew install it",
        ),
        (plugin(env=[{"name": "CODE", "value": "1"}]), "failed with exit code 3: Code: that code is wrong"),
        (plugin(command="keys/token"), "cannot be started: Permission denied"),
        (plugin(interactiveMode="Always"), "standard input is not a terminal"),
        (plugin("hunter2"), "did not print an ExecCredential"),
        (plugin({}), "gave no credentials"),
        (plugin({"token": "hunter2\nb"}), "a character that a header cannot carry"),
        (plugin({**PEM, "clientKeyData": "hunter2"}), "unusable certificate or key"),
        (oidc(id_token=EXPIRED, refresh_token="hunter2"), "kubectl did not renew it: .*invalid_grant"),
    ],
)
def test_a_failed_login_names_its_cause_and_is_not_tried_again_at_once(world, tmp_path, user, message):
    kubeconfig = world.kubeconfig(tmp_path, user)
    for _ in range(2):
        with pytest.raises(BadKubeconfig, match=message) as refusal:
            load_credentials(str(kubeconfig))
        assert "hunter2" not in str(refusal.value)
    assert len(starts(tmp_path)) <= 1


@pytest.mark.parametrize("ending", ["expires", "is rejected"])
def test_a_plugin_starts_again_only_when_its_login(world, tmp_path, monkeypatch, ending):
    soon = time.time() + 100
    stamp = datetime.fromtimestamp(soon, UTC).isoformat()
    first = {"token": world.values["token"], "expirationTimestamp": stamp} if ending == "expires" else {"token": "old"}
    kubeconfig = str(answering_from_a_file(world, tmp_path, **first))
    clients = [Client.from_kubeconfig(kubeconfig) for _ in range(2)]
    assert len(starts(tmp_path)) == 1

    answering_from_a_file(world, tmp_path, **world.filled(PEM, tmp_path))
    with monkeypatch.context() as later:
        later.setattr(time, "time", lambda: soon + 1)
        for client in clients * 2:
            assert client.request("POST", WHO, {}).json()["status"]["userInfo"]["username"] == "alice"
    assert len(starts(tmp_path)) == 2


def test_watches_whose_login_is_rejected_get_a_new_one(world, tmp_path):
    kubeconfig = str(answering_from_a_file(world, tmp_path, token="old"))
    thread = KopfThread("", lambda: load_credentials(kubeconfig), None)

    async def header():
        async with (await thread._log_in()).aiohttp_session as session:
            return session.headers["Authorization"]

    assert asyncio.run(header()) == "Bearer old"
    answering_from_a_file(world, tmp_path, token="new")
    assert asyncio.run(header()) == "Bearer new"


@pytest.mark.parametrize("line", PIPED.values(), ids=PIPED)
def test_a_kubeconfig_may_come_through_a_pipe(world, namespace, line, tmp_path):
    assert "bob" in through_a_pipe(world, tmp_path, line, "kubectl", "auth", "whoami")
    said = through_a_pipe(world, tmp_path, line, BIN / "smalt", "status", "-n", namespace, "-o", "json")
    assert json.loads(said)["resources"] == []


def test_a_plan_asks_for_one_code(world, namespace, tmp_path):
    world.sandbox.seed_neutron(namespace)
    file = written(tmp_path, example("neutron.yaml", namespace))
    assert "Deployment" in at_a_terminal(world, tmp_path, BIN / "smalt", "plan", "-f", file)
