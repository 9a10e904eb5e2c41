"""Both IP families, and any DNS domain."""

import socket
import ssl
from contextlib import contextmanager
from functools import partial

import pytest
import urllib3
from sqlalchemy import make_url

from ansible_collections.smalt.openstack.plugins.module_utils.credentials.database_url import connection_url
from ansible_collections.smalt.openstack.plugins.module_utils.credentials.transport_url import Transport
from ansible_collections.smalt.openstack.plugins.module_utils.kube.service_names import cluster_domain, published_host
from ansible_collections.smalt.openstack.plugins.module_utils.neutron.egress import cache_servers, egress_rules
from smalt.cli.operator import address
from smalt.shim.listeners import serve_metrics, serve_probes
from smalt.webhooks import WebhookServer
from smalt_sandbox.pki import Authority
from tests.support.operating import free_port

IPV4, IPV6 = "127.0.0.1", "[::1]"
needs_ipv6 = pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this kernel has no IPv6")


@contextmanager
def listening(listener, host, folder):
    """Yields its URL, with a place for the host."""
    port = free_port()
    where = address(f"{host}:{port}")
    if listener == "webhooks":
        Authority().issue("webhooks").write(folder, "tls")
        with WebhookServer([], None, host=where[0], port=port, cert_dir=folder):
            yield f"https://{{}}:{port}/"
        return
    serve = serve_metrics if listener == "metrics" else partial(serve_probes, checks={"/metrics": list})
    with serve(where) as server:
        yield f"http://{{}}:{port}/metrics"
        server.socket.shutdown(socket.SHUT_RDWR)
        server.shutdown()


def answers(url):
    try:
        with urllib3.PoolManager(cert_reqs=ssl.CERT_NONE) as pool:
            # The webhooks take only POST.
            return pool.request("GET", url, retries=False).status == (405 if url.startswith("https") else 200)
    except urllib3.exceptions.NewConnectionError:
        return False


@needs_ipv6
@pytest.mark.filterwarnings("ignore::urllib3.exceptions.InsecureRequestWarning")
@pytest.mark.parametrize("listener", ["probes", "metrics", "webhooks"])
@pytest.mark.parametrize(
    ("host", "reached"),
    [("", [IPV4, IPV6]), ("[::]", [IPV4, IPV6]), ("0.0.0.0", [IPV4, IPV6]), (IPV4, [IPV4]), (IPV6, [IPV6])],
)
def test_a_listener_binds_as_in_go(tmp_path, listener, host, reached):
    with listening(listener, host, tmp_path) as url:
        assert [each for each in (IPV4, IPV6) if answers(url.format(each))] == reached


def test_without_ipv6_a_wildcard_means_ipv4(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    with listening("probes", "[::]", tmp_path) as url:
        assert (answers(url.format(IPV4)), answers(url.format(IPV6))) == (True, False)


@pytest.mark.parametrize(
    ("resolver", "domain"),
    [
        ("nameserver 10.96.0.10\n\nsearch a.svc.corp.example svc.corp.example corp.example lan\n", "corp.example"),
        ("search svc.svc.corp.example. svc.corp.example. corp.example.\n", "corp.example"),
        ("search office.example svc.example\n", "cluster.local"),
        ("search\n", "cluster.local"),
        (None, "cluster.local"),
    ],
)
def test_the_domain_is_the_one_that_the_kubelet_gave(tmp_path, resolver, domain):
    if resolver:
        (tmp_path / "resolv.conf").write_text(resolver)
    assert cluster_domain(tmp_path / "resolv.conf") == domain


def test_a_target_cluster_is_not_given_the_operators_own_domain():
    assert published_host("a", "b", "corp.example", "edge") == "a.b.svc"
    assert published_host("a", "b", "cluster.local", "edge") == "a.b.svc.cluster.local"


@pytest.mark.parametrize("host", ["fd00::1", "[fd00::1]"])
def test_sqlalchemy_reads_an_ipv6_database_back(host):
    url = make_url(connection_url({"host": host, "database": "neutron"}, "a", "user", b"password", ""))
    assert (url.host, url.port) == ("fd00::1", 3306)


@pytest.mark.parametrize(
    "servers",
    [["[fd00::1]:1", "fd00::2", "inet6:[cache]:3", "cache:4"], ["[fd00::1]:1,fd00::2", "inet6:[cache]:3, cache:4,"]],
)
def test_memcached_gets_its_family_and_the_policy_each_port(servers):
    cache = {"servers": servers}
    assert cache_servers(cache) == ["inet6:[fd00::1]:1", "inet6:[fd00::2]", "inet6:[cache]:3", "cache:4"]
    spec = {"cache": cache, "database": {}, "keystoneEndpoint": "https://[fd00::5]/v3"}
    rules = egress_rules(spec, [], Transport(b"rabbit://u:p@[fd00::6],u:p@[fd00::7]:5671/", {}).ports)
    ports = [[each["port"] for each in rule["ports"]] for rule in rules]
    assert ports == [[53, 53], [3306], [443], [1, 11211, 3, 4], [5672, 5671]]
    # With no peer, DNS is allowed wherever it runs, NodeLocal DNS included.
    assert not any("to" in rule for rule in rules)
