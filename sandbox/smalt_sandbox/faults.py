"""A proxy in front of the API server that refuses or ignores chosen requests."""

import json
import re
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any, Self

import urllib3

from .api import Api
from .kubeconfig import write_kubeconfig
from .pki import Authority
from .servers import Background

_REQUEST_HEADERS = ("Accept", "Content-Type", "User-Agent")
_RESPONSE_HEADERS = ("Content-Type", "Retry-After", "Warning")
_REASONS = {422: "Invalid", 500: "InternalError", 504: "Timeout"}


@dataclass(eq=False)
class Fault:
    method: str
    pattern: str
    # None never answers.
    code: int | None
    times: int | None
    message: str = ""
    hits: int = 0
    released: threading.Event = field(default_factory=threading.Event, repr=False)

    def matches(self, method: str, path: str) -> bool:
        spent = self.released.is_set() or (self.times is not None and self.hits >= self.times)
        return not spent and self.method in ("*", method) and bool(re.search(self.pattern, path))

    def release(self) -> None:
        """End the rule. Requests that it left hanging lose their connection."""
        self.released.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()


@dataclass(eq=False)
class _Cut(Fault):
    """Matches every write once the allowed ones are used up."""

    allowed: int = 0

    def matches(self, method: str, path: str) -> bool:
        if method == "GET" or "dryRun" in path or not super().matches(method, path):
            return False
        self.allowed -= 1
        return self.allowed < 0


class _Handler(BaseHTTPRequestHandler):
    server: "FaultProxy"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __getattr__(self, name: str) -> Callable[[], None]:
        if name.startswith("do_"):
            return self._serve
        raise AttributeError(name)

    def log_message(self, *_: Any) -> None:
        pass

    def _serve(self) -> None:
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self.server.fault_for(self.command, self.path)
        if not fault:
            try:
                self._forward(body)
            except urllib3.exceptions.HTTPError:
                self.close_connection = True
        elif fault.code is None:
            fault.released.wait()
            self.close_connection = True
        else:
            self._refuse(fault.code, fault.message)

    def _refuse(self, code: int, message: str) -> None:
        reason = _REASONS.get(code) or HTTPStatus(code).phrase.replace(" ", "")
        status = {"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": code, "reason": reason}
        answer = json.dumps({**status, "message": message}).encode()
        self.send_response(code)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)

    def _forward(self, body: bytes) -> None:
        headers = {name: self.headers[name] for name in _REQUEST_HEADERS if name in self.headers}
        response = self.server.upstream.send(
            self.command, self.path, body or None, headers=headers, timeout=None, stream=True
        )
        self.server.answers.add(response)
        self.server.warnings += response.headers.getlist("Warning")
        try:
            self.send_response(response.status)
            for name in _RESPONSE_HEADERS:
                for value in response.headers.getlist(name):
                    self.send_header(name, value)
            self.send_header("Transfer-Encoding", "chunked")
            self.end_headers()
            for chunk in response.stream():
                if response not in self.server.stalled:
                    self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
            self.wfile.write(b"0\r\n\r\n")
        finally:
            self.server.answers.discard(response)
            self.server.stalled.discard(response)
            response.close()


class FaultProxy(Background):
    """Whoever uses `kubeconfig` reaches the API server as the user of `upstream`."""

    def __init__(self, upstream: Api, folder: Path) -> None:
        self.upstream = upstream
        self.answers: set[urllib3.BaseHTTPResponse] = set()
        self.stalled: set[urllib3.BaseHTTPResponse] = set()
        self.warnings: list[str] = []
        self._faults: list[Fault] = []
        self._lock = threading.Lock()
        authority = Authority("fault proxy")
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cadata=authority.certificate)
        self._tls.verify_mode = ssl.CERT_REQUIRED
        self._tls.load_cert_chain(*authority.issue("proxy", hosts=["127.0.0.1"]).write(folder, "proxy"))
        super().__init__(("127.0.0.1", 0), _Handler)
        server = f"https://127.0.0.1:{self.server_address[1]}"
        client = authority.issue("client")
        self.kubeconfig = write_kubeconfig(folder / "kubeconfig", server, authority.certificate, client)

    def get_request(self) -> tuple[ssl.SSLSocket, Any]:
        connection, address = super().get_request()
        return self._tls.wrap_socket(connection, server_side=True, do_handshake_on_connect=False), address

    def fail(
        self, method: str, pattern: str, code: int = 500, *, times: int | None = None, message: str = "injected fault"
    ) -> Fault:
        """Answer with `code`. `method` may be `*`; `pattern` is searched for in the path and query."""
        return self._add(Fault(method, pattern, code, times, message))

    def hang(self, method: str, pattern: str, *, times: int | None = None) -> Fault:
        """Accept the request and never answer."""
        return self._add(Fault(method, pattern, None, times))

    def cut_after(self, writes: int, pattern: str = "") -> Fault:
        """Let this many writes through and refuse the rest, which stores what a crash at that point would."""
        return self._add(_Cut("*", pattern, 500, None, "the pass was cut", allowed=writes))

    def stall_watches(self) -> None:
        """The watches that are open now stay open and deliver nothing more."""
        self.stalled |= self.answers

    def fault_for(self, method: str, path: str) -> Fault | None:
        with self._lock:
            fault = next((fault for fault in self._faults[::-1] if fault.matches(method, path)), None)
            if fault:
                fault.hits += 1
            return fault

    def clear(self) -> None:
        with self._lock:
            while self._faults:
                self._faults.pop().release()

    def stop(self) -> None:
        self.clear()
        super().stop()
        for response in list(self.answers):
            with suppress(ValueError, RuntimeError, OSError):
                response.shutdown()

    def _add(self, fault: Fault) -> Fault:
        with self._lock:
            self._faults.append(fault)
        return fault
