"""The liveness and readiness endpoints."""

import threading
from collections.abc import Callable, Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from smalt.shim.options import Address

# Returns what is wrong, if anything.
Check = Callable[[], list[str]]


def serve_probes(address: Address, checks: Mapping[str, Check]) -> None:
    class Handler(BaseHTTPRequestHandler):
        timeout = 5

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

    server = ThreadingHTTPServer(address, Handler)
    threading.Thread(target=server.serve_forever, args=(60,), name="probes", daemon=True).start()
