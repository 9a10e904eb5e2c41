"""Cluster DNS for programs that run outside any cluster."""

import select
import socket
import socketserver
import ssl
import tempfile
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ..egress import Serve
from ..pki import KeyPair
from ..servers import Background

Answer = Callable[[BaseHTTPRequestHandler], None]


def service_name(host: str) -> str:
    """`name.namespace.svc`, or "" for a host outside the cluster."""
    short = host.removesuffix(".cluster.local")
    return short if short.endswith(".svc") else ""


class AnyMethod(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self) -> None:
        raise NotImplementedError

    def __getattr__(self, name: str) -> Callable[[], None]:
        if name.startswith("do_"):
            return self.answer
        raise AttributeError(name)

    def log_message(self, *_: Any) -> None:
        pass


class _ProxyRequest(AnyMethod):
    server: "ServiceProxy"

    def answer(self) -> None:
        url = urlsplit(self.path)
        answer = self.server.answer_for(self.path) if service_name(url.hostname or "") else None
        if answer:
            self.path = url._replace(scheme="", netloc="").geturl()
            answer(self)
        else:
            self._refuse(url.hostname)

    def do_CONNECT(self) -> None:
        host, _, port = self.path.rpartition(":")
        if not (local_port := self.server.tunnels.get(f"{service_name(host)}:{port}")):
            self._refuse(host)
            return
        self.close_connection = True
        with socket.create_connection(("127.0.0.1", local_port)) as upstream:
            self.send_response(200)
            self.end_headers()
            other_end = {self.connection: upstream, upstream: self.connection}
            while True:
                for end in select.select(list(other_end), [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    other_end[end].sendall(data)

    def _refuse(self, host: str | None) -> None:
        self.send_error(502, f"lookup {host}: no such host")


class ServiceProxy(Background):
    """An HTTP proxy that knows only Services of the sandbox. It resolves no name, and dials only loopback."""

    def __init__(self, answer_for: Callable[[str], Answer | None]) -> None:
        self.answer_for = answer_for
        # For TLS: the port on 127.0.0.1 behind each `name.namespace.svc:port`.
        self.tunnels: dict[str, int] = {}
        super().__init__(("127.0.0.1", 0), _ProxyRequest)

    @property
    def environment(self) -> dict[str, str]:
        return dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), f"http://127.0.0.1:{self.socket.getsockname()[1]}")


class _Listener(Background):
    allow_reuse_address = True


class Door:
    """A port on 127.0.0.1 that can refuse connections for a while."""

    def __init__(self, serve: Serve, certificate: KeyPair | None) -> None:
        tls = _context(certificate) if certificate else None

        class Visit(socketserver.BaseRequestHandler):
            def handle(self) -> None:
                with tls.wrap_socket(self.request, server_side=True) if tls else self.request as connection:
                    serve(connection)

        self._visit = Visit
        self._listener = _Listener(("127.0.0.1", 0), Visit)
        self._address = self._listener.socket.getsockname()
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self._address[1]}"

    def open(self) -> None:
        if self._listener.stopping.is_set():
            self._listener = _Listener(self._address, self._visit)

    def close(self) -> None:
        if not self._listener.stopping.is_set():
            self._listener.stop()


def _context(certificate: KeyPair) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with tempfile.TemporaryDirectory() as folder:
        context.load_cert_chain(*certificate.write(Path(folder), "serving"))
    return context


class Hosts:
    """A hosts file for OpenBao, whose database driver takes no proxy."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._addresses: dict[str, str] = {}
        self._write()

    def add(self, service: str, address: str) -> None:
        self._addresses[service] = address
        self._write()

    def _write(self) -> None:
        # In place, since the file is mounted.
        lines = [f"{address} {name} {name}.cluster.local\n" for name, address in self._addresses.items()]
        self.path.write_text("".join(["127.0.0.1 localhost\n", *lines]))
