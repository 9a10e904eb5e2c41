"""Asking a Keystone that is not in the cluster."""

import base64
from http.server import BaseHTTPRequestHandler

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.credentials.korc.dialling import NoAnswer, send
from smalt_sandbox.servers import Background


class Redirecting(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.seen.append((self.path, self.headers["Proxy-Authorization"]))
        self.send_response(307)
        self.send_header("Location", "/elsewhere")
        self.end_headers()


@pytest.fixture
def server(monkeypatch):
    for name in ("http_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    running = Background(("127.0.0.1", 0), Redirecting)
    running.seen, running.address = [], f"127.0.0.1:{running.server_address[1]}"
    yield running
    running.stop()


def test_a_login_follows_no_redirect(server):
    assert send(None, f"http://{server.address}/v3", {"auth": {}}, {}).status == 307
    assert server.seen == [("/v3", None)]


def test_a_proxy_gets_its_login(server, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://user:p%40ss@{server.address}")
    send(None, url := f"http://{server.address}/v3", {"auth": {}}, {})
    assert server.seen == [(url, f"Basic {base64.b64encode(b'user:p@ss').decode()}")]


def test_a_bundle_without_a_certificate_is_named(server):
    with pytest.raises(NoAnswer, match="holds no PEM certificate"):
        send(None, f"https://{server.address}/v3", {}, {}, b"not a certificate")
