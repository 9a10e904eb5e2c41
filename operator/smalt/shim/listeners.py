"""The endpoints for probes and metrics. As in Go, any wildcard address means both IP families."""

import socket
import threading
from collections.abc import Callable, Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from prometheus_client import MetricsHandler

from smalt.shim.options import Address

# Returns what is wrong, if anything.
Check = Callable[[], list[str]]
_TIMEOUT = 5


def serve_probes(address: Address, checks: Mapping[str, Check]) -> ThreadingHTTPServer:
    class Handler(BaseHTTPRequestHandler):
        timeout = _TIMEOUT

        def do_GET(self) -> None:
            check = checks.get(self.path.partition("?")[0])
            problems = check() if check else ["no such endpoint"]
            body = ("\n".join(problems) or "ok").encode() + b"\n"
            self.send_response(404 if check is None else 503 if problems else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            """A probe every few seconds is not worth a log line."""

    return _serve("probes", address, Handler)


def serve_metrics(address: Address) -> ThreadingHTTPServer:
    class Handler(MetricsHandler):
        timeout = _TIMEOUT

    return _serve("metrics", address, Handler)


def _serve(name: str, address: Address, handler: type[BaseHTTPRequestHandler]) -> ThreadingHTTPServer:
    server = ThreadingHTTPServer(address, handler, bind_and_activate=False)
    server.socket.close()
    server.socket = _listening(*address)
    threading.Thread(target=server.serve_forever, args=(60,), name=name, daemon=True).start()
    return server


def _listening(host: str, port: int) -> socket.socket:
    if not host and socket.has_dualstack_ipv6():
        return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
    # Of a name's addresses, Go too takes an IPv4 one first.
    found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
    return socket.create_server(address, family=family)
