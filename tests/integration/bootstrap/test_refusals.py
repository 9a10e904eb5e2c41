"""What is in the way gives one line that says what to do, and no write."""

import socket
from pathlib import Path

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.login import login_from
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.mounts import mount_changes
from ansible_collections.smalt.openstack.plugins.module_utils.bootstrap.server import Server
from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import StepError
from smalt_sandbox.pki import Authority
from smalt_sandbox.servers import free_port
from tests.support.bootstrapping import MOUNT, environment_of
from tests.support.driving import example

ALL_BUT_PASSWORDS = """
path "*" { capabilities = ["create", "read", "update", "sudo"] }
path "kv-v2/data/*" { capabilities = ["read"] }
"""


def refusal(shared, namespace, **options):
    """Of the command, which must leave OpenBao and the cluster as they were."""
    file, mark = Path(shared.file(example("controlplane-minimal.yaml", namespace))), shared.sandbox.audit.mark()
    # A file's name is text too.
    file = file.rename(file.with_name("a,{{ 7*7 }} $HOME.yaml"))
    result = shared.run("-f", str(file), exit_code=1, **options)
    assert (result.stdout, shared.cluster_writes(mark)) == ("", [])
    (line,) = result.stderr.splitlines()
    return line


def test_a_sealed_server(shared, namespace):
    with shared.bao.sealed():
        line = refusal(shared, namespace)
    assert line == f"Error: OpenBao at {shared.bao.address} is sealed; unseal it with `bao operator unseal`"


def test_a_token_that_lacks_only_the_last_right(shared, namespace):
    token, before = shared.token_with(ALL_BUT_PASSWORDS), shared.contents()
    assert refusal(shared, namespace, variables={"BAO_TOKEN": token}) == (
        f"Error: the token lacks update on kv-v2/data/bootstrap/{namespace}/cloud-keystone/admin;"
        " use a token with the policy in docs/bootstrap.md"
    )
    assert shared.contents() == before


def test_a_user_who_may_not_write_in_the_cluster(shared, sandbox, namespace):
    rules = [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list"]}]
    before = shared.contents()
    line = refusal(shared, namespace, kubeconfig=sandbox.users.kubeconfig("onlooker", rules))
    assert ('User "onlooker" cannot create' in line, line.endswith("; use a kubeconfig that may")) == (True, True)
    assert shared.contents() == before


def test_a_mount_of_the_wrong_type_is_not_even_overwritten(empty, namespace):
    empty.bao.client().sys.enable_auth_method("userpass", path=MOUNT)
    before = empty.contents()
    file = empty.file(example("controlplane-minimal.yaml", namespace))
    assert empty.run("-f", file, "--on-difference", "overwrite", exit_code=1).output == (
        f"Error: the mount auth/{MOUNT} is of type userpass, and must be kubernetes;"
        " move it away with `bao auth move`\n"
    )
    assert empty.contents() == before


@pytest.mark.parametrize(
    ("path", "kind", "message"),
    [
        ("store/a", "kv", "the mount store/a is of type kv version 1, and must be kv version 2"),
        ("store", "database", "store/a cannot be mounted, because it overlaps store;"),
        ("store/a/b", "kv", "store/a cannot be mounted, because it overlaps store/a/b;"),
    ],
)
def test_other_mounts_in_the_way(shared, path, kind, message):
    shared.bao.client().sys.enable_secrets_engine(kind, path)
    wanted = {"path": "store/a", "type": "kv", "version": "2", "lease_seconds": 0}
    with pytest.raises(StepError, match=message):
        list(mount_changes(Server(login_from(shared.bao.environment)), [wanted], []))
    shared.bao.client().sys.disable_secrets_engine(path)


def connect(shared, **variables):
    server = Server(login_from(environment_of(shared.bao, **variables)))
    server.require_usable()
    return server


def test_each_fault_of_the_login_is_named(shared, sandbox, tmp_path):
    stranger = Authority("stranger")
    certificate, key = map(str, stranger.issue("nobody").write(tmp_path, "stranger"))
    (tmp_path / "ca.crt").write_text(stranger.certificate)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        faults = [
            ({"BAO_ADDR": None}, "BAO_ADDR is not set; set it"),
            ({"BAO_ADDR": "", "VAULT_ADDR": shared.bao.address}, "BAO_ADDR is not set"),
            ({"BAO_ADDR": None, "VAULT_ADDR": "hunter2"}, "VAULT_ADDR is not an address"),
            ({"BAO_ADDR": "https://root:hunter2@127.0.0.1"}, "BAO_ADDR is not an address"),
            ({"BAO_ADDR": f"https://127.0.0.1:{free_port()}"}, r"cannot reach .* \(connection refused\); start it"),
            ({"BAO_ADDR": f"http://127.0.0.1:{shared.bao.port}"}, "it expects https"),
            ({"BAO_ADDR": sandbox.server}, "is not OpenBao's API"),
            (
                {"BAO_ADDR": f"https://127.0.0.1:{silent.getsockname()[1]}", "BAO_CLIENT_TIMEOUT": "100ms"},
                "did not answer in 0.1s",
            ),
            ({"BAO_TOKEN": None}, "BAO_TOKEN is not set"),
            ({"BAO_TOKEN": "hunter2"}, "does not accept the token.*log in again"),
            ({"BAO_TOKEN": "hunter2\nmore"}, "BAO_TOKEN has a line break"),
            ({"BAO_CACERT": None}, "is not trusted .*; set BAO_CACERT"),
            ({"BAO_CACERT": str(tmp_path / "ca.crt")}, "is not trusted .*; set BAO_CACERT"),
            ({"BAO_CACERT": "hunter2"}, r"BAO_CACERT cannot be used \(no such file"),
            ({"BAO_CACERT": key}, r"BAO_CACERT cannot be used \(not PEM"),
            ({"BAO_TLS_SERVER_NAME": "elsewhere"}, "is for another name; set BAO_TLS_SERVER_NAME"),
            ({"BAO_CLIENT_CERT": None, "BAO_CLIENT_KEY": None}, "may require a client certificate; set BAO_CLIENT"),
            ({"BAO_CLIENT_CERT": certificate, "BAO_CLIENT_KEY": key}, "may not accept this client certificate"),
            ({"BAO_CLIENT_KEY": None}, "only one of BAO_CLIENT_CERT and BAO_CLIENT_KEY is set"),
            ({"BAO_CLIENT_KEY": key}, "the key is another certificate's"),
            ({"BAO_CLIENT_TIMEOUT": "soon"}, "BAO_CLIENT_TIMEOUT is not a positive duration"),
            ({"BAO_SKIP_VERIFY": "maybe"}, "BAO_SKIP_VERIFY is neither true nor false"),
            ({"BAO_PROXY_ADDR": f"http://u:hunter2@127.0.0.1:{free_port()}"}, "the proxy to .* cannot be used"),
        ]
        for variables, message in faults:
            with pytest.raises(StepError, match=message) as raised:
                connect(shared, **variables)
            assert ("\n" in str(raised.value), "hunter2" in str(raised.value)) == (False, False)


@pytest.mark.filterwarnings("ignore:Unverified HTTPS request")
def test_the_other_ways_to_write_a_login(shared, tmp_path):
    (tmp_path / "any name").write_text(authority := shared.bao.ca_file.read_text())
    as_vault = {name.replace("BAO_", "VAULT_"): value for name, value in shared.bao.environment.items()}
    for variables in (
        {**dict.fromkeys(shared.bao.environment), **as_vault},
        {"VAULT_TOKEN": "outranked", "BAO_ADDR": f"{shared.bao.address}/"},
        {"BAO_CACERT": None, "BAO_CACERT_BYTES": authority},
        {"BAO_CACERT": None, "BAO_CAPATH": str(tmp_path)},
        {"BAO_CACERT": None, "BAO_SKIP_VERIFY": "true"},
        {"BAO_TLS_SERVER_NAME": "localhost"},
    ):
        assert "sys/" in connect(shared, **variables).read("sys/mounts")


def test_a_token_that_may_not_read(shared):
    server = connect(shared, BAO_TOKEN=shared.token_with('path "nothing" { capabilities = ["read"] }'))
    with pytest.raises(StepError, match="the token may not read sys/mounts; use a token with the policy"):
        server.read("sys/mounts")
