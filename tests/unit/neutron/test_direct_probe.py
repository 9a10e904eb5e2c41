"""The probe of an operator in a pod, which dials the Service itself. The sandbox's passes all use the proxy."""

import socket
import threading

import pytest

from ansible_collections.smalt.openstack.plugins.module_utils.kube.errors import Wait
from ansible_collections.smalt.openstack.plugins.module_utils.neutron import probe


@pytest.fixture
def server():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound


def ask(server, answer=None):
    def serve():
        with server.accept()[0] as connection:
            connection.recv(4096)
            connection.sendall(answer)

    if answer is not None:
        server.listen()
        threading.Thread(target=serve, daemon=True).start()
    return probe._directly(f"http://127.0.0.1:{server.getsockname()[1]}/")


def failure(server, answer=None):
    with pytest.raises(Wait) as raised:
        ask(server, answer)
    assert raised.value.requeue == 10
    return raised.value.reason, str(raised.value)


def test_only_the_start_of_an_answer_is_read(server):
    answer = ask(server, b"HTTP/1.1 500 Error\r\nContent-Length: 300\r\n\r\n" + b"x" * 300)
    assert (answer.status, answer.body) == (500, b"x" * 256)


def test_a_refused_connection(server):
    reason, message = failure(server)
    assert (reason, message.startswith("connection failed: ")) == ("ConnectionFailed", True)


def test_a_server_that_never_answers(server, monkeypatch):
    monkeypatch.setattr(probe, "_TIMEOUT", 0.1)
    server.listen()
    assert failure(server) == ("HealthCheckTimeout", "health check timed out")


def test_an_answer_that_is_not_http(server):
    reason, message = failure(server, b"hello\r\n")
    assert (reason, message.startswith("health check failed: ")) == ("HealthCheckFailed", True)


def test_a_name_that_does_not_resolve(server, monkeypatch):
    def unknown(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert failure(server) == ("EndpointNotReady", "endpoint not resolvable")
